import type { Stage } from '../../core/work/case-work.ts'
import type { LiveEvent } from '../../core/live/state.ts'
import type { AssessmentJson } from '../assess/assessment-json.ts'

/** What became of a sweep. docs/theatre.md describes it. */
export type SweepLine = { readonly sweep: number; readonly source: string; readonly stage: Stage } & (
  | (AssessmentJson & { readonly folder: string; readonly stale: string | null })
  | { readonly superseded: true }
  | { readonly error: string }
  | { readonly againstFirst: AssessmentJson; readonly folder: string }
)

export type SessionEvent = LiveEvent | { readonly kind: 'line'; readonly line: SweepLine }
export type Emit = (event: SessionEvent) => void

const REPEAT_MS = 5000
const MAX_IN_A_WHILE = 20

/** Passes on each text at most once in a while, and only so many in all, so that a flood makes no flood of words. */
export function noticesTo(emit: Emit): (text: string) => void {
  const recent = new Map<string, number>()
  return (text) => {
    const now = performance.now()
    for (const [earlier, time] of recent) if (now - time > REPEAT_MS) recent.delete(earlier)
    if (recent.has(text) || recent.size >= MAX_IN_A_WHILE) return
    recent.set(text, now)
    emit({ kind: 'notice', text })
  }
}
