import { create } from 'zustand'
import { applyToVector } from '../../../core/geometry/affine.ts'
import { subtract, type Vec3 } from '../../../core/geometry/vec3.ts'
import type { Tool } from '../../viewer/gestures.ts'
import { currentCase, useCaseStore, usToPatientOf } from '../case/case-store.ts'
import { nudgeBy } from '../correction/preview-store.ts'
import { landmarkTool } from '../landmarks/landmark-tool.ts'
import { targetTool } from '../region/targets.ts'
import { setLayout, setWindowLevel, useDisplay, type Content, type ToolName } from './display-store.ts'

/** `to` is null between the two clicks that can also set the ends, on different slices if need be. */
export const useRuler = create<{ from: Vec3 | null; to: Vec3 | null }>(() => ({ from: null, to: null }))
export const clearRuler = (): void => useRuler.setState({ from: null, to: null })

const rulerTool: Tool = (pressed) => {
  useRuler.setState(({ from, to }) => (from && !to ? { to: pressed } : { from: pressed, to: null }))
  return { move: (to) => useRuler.setState({ to }) }
}

/** As in Slicer: across for the window, up and down for the level. In a fusion it is the ultrasound's. */
function windowTool(content: Content): Tool {
  const image = content === 'mri' ? 'mri' : 'us'
  return () => ({
    move(_ras, dx, dy) {
      const { window, level } = useDisplay.getState().windowLevels[image]
      setWindowLevel(image, { window: window * 1.004 ** dx, level: level - (dy * window) / 400 })
    },
  })
}

const nudgeTool: Tool = (pressed) => {
  let last = pressed
  return {
    move(ras) {
      nudgeBy(applyToVector(usToPatientOf(currentCase()), subtract(ras, last)))
      last = ras
    },
  }
}

interface ToolEntry {
  readonly label: string
  readonly key: string
  /** How to use it, shown while it is in hand. */
  readonly hint?: string
  /** The panel that goes with it. */
  readonly panel?: string
  readonly inView: (content: Content) => Tool | undefined
}

export const TOOLS: Record<ToolName, ToolEntry> = {
  cursor: { label: 'Cursor', key: 'V', inView: () => undefined },
  window: {
    label: 'Window and level',
    key: 'W',
    hint: 'Drag sideways for contrast, up and down for brightness.',
    inView: windowTool,
  },
  ruler: { label: 'Ruler', key: 'M', hint: 'Drag, or click each end.', inView: () => rulerTool },
  target: {
    label: 'Place targets',
    key: 'T',
    hint: 'Click to add a target, or drag one.',
    panel: 'targets',
    inView: () => targetTool,
  },
  landmark: {
    label: 'Place landmarks',
    key: 'L',
    hint: 'Click a feature in either image, or drag a landmark.',
    panel: 'landmarks',
    inView: landmarkTool,
  },
  nudge: {
    label: 'Nudge the MRI',
    key: 'N',
    hint: 'Drag the MRI into place.',
    panel: 'correct',
    inView: () => nudgeTool,
  },
}

export function pickTool(tool: ToolName): void {
  useDisplay.setState(({ panel }) => ({ tool, panel: TOOLS[tool].panel ?? panel, marks: true }))
  if (tool === 'landmark' && useDisplay.getState().layout !== 'side-by-side') setLayout('side-by-side')
}

useCaseStore.subscribe(({ open }, before) => {
  if (open?.images === before.open?.images) return
  clearRuler()
  useDisplay.setState({ tool: 'cursor' })
})
