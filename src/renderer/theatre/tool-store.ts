import { create } from 'zustand'
import { TRACKING_TIMEOUT_MS, type ToolReading } from '../../core/live/state.ts'

/** Null when no tool is set up. */
export const useTool = create(() => ({ reading: null as ToolReading | null, following: true }))

const UNHEARD: ToolReading = { tracked: false, reason: 'No reading is coming.' }

let frame = 0
let watchdog = 0

/** Shows only the newest reading of each frame. The engine reports the end of tracking; this covers its own silence. */
export function takeReading(reading: ToolReading | null): void {
  cancelAnimationFrame(frame)
  clearTimeout(watchdog)
  if (!reading?.tracked) return useTool.setState({ reading })
  frame = requestAnimationFrame(() => useTool.setState({ reading }))
  watchdog = window.setTimeout(() => takeReading(UNHEARD), 3 * TRACKING_TIMEOUT_MS)
}

export const toggleFollowing = (): void => useTool.setState(({ following }) => ({ following: !following }))
