import { useInterval } from '@mantine/hooks'
import { useState, type ReactNode } from 'react'
import { CAUSE_WORDS, VERDICT_LOOK } from '../../core/display/verdict-look.ts'
import { intervalInWords, millimetres, percent } from '../../core/display/words.ts'
import { missingInWords } from '../../core/live/readiness.ts'
import type { LiveResult, SessionState } from '../../core/live/state.ts'
import classes from './Theatre.module.css'

function Age({ result: { arrivedAt, sweep } }: { result: LiveResult }): ReactNode {
  const [now, setNow] = useState(Date.now)
  useInterval(() => setNow(Date.now()), 500, { autoInvoke: true })
  const seconds = Math.max(0, Math.floor((now - arrivedAt) / 1000))
  return (
    <div className={classes.figure} role="timer">
      <b>{seconds < 60 ? `${seconds} s` : `${Math.floor(seconds / 60)} min`}</b>
      since sweep {sweep}
    </div>
  )
}

/** What is happening to the newest sweep, when it has no verdict. */
function progressOf({ sweeps, missing }: SessionState): string | null {
  const newest = sweeps.at(-1)
  if (missing.length > 0) return missingInWords(missing)
  if (newest?.status === 'failed') return `Sweep ${newest.id} could not be assessed. ${newest.problem}`
  return newest?.status === 'assessing' ? `Assessing sweep ${newest.id}.` : null
}

/** An outdated verdict is taken away altogether: from across the room, a dimmed one would still be believed. */
export function Banner({ session }: { session: SessionState }): ReactNode {
  const { result, targets } = session
  const judgement = result && !result.stale ? result.judgement : null
  const look = judgement && VERDICT_LOOK[judgement.verdict]
  const cause = judgement?.cause ? `${CAUSE_WORDS[judgement.cause]}. ` : ''
  const region = targets.length > 0 ? 'the targets' : 'the sweep'
  const detail = judgement
    ? `${cause}Tolerance ${judgement.toleranceMm} mm, with evidence for ${percent(judgement.coverage)} of ${region}`
    : [result?.stale, progressOf(session)].filter(Boolean).join(' ') || missingInWords(['sweep'])
  return (
    <section
      aria-label="Verdict"
      className={classes.banner}
      data-stale={result?.stale ? '' : undefined}
      style={{ backgroundColor: look?.colour }}
    >
      <div className={classes.verdict} aria-live="assertive">
        <h2>
          {look && <span aria-hidden>{look.sign} </span>}
          {look?.title ?? (result ? 'Out of date' : 'No verdict yet')}
        </h2>
        <p title={detail}>{detail}</p>
      </div>
      {judgement?.overall && (
        <div className={classes.figure}>
          <b>{millimetres(judgement.overall.meanErrorMm)}</b>
          mean, {intervalInWords(judgement.overall.boundsMm)}
        </div>
      )}
      {result && <Age result={result} />}
    </section>
  )
}
