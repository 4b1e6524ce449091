import { useEffect, useRef, type ReactNode } from 'react'
import { VERDICT_LOOK } from '../../core/display/verdict-look.ts'
import { millimetres } from '../../core/display/words.ts'
import type { SessionState, SweepEntry } from '../../core/live/state.ts'
import { STAGE_NAMES } from './theatre-actions.ts'
import classes from './Timeline.module.css'

export const clockTime = (time: number): string => new Date(time).toLocaleTimeString('en-GB')

const STATUS_WORDS: Record<SweepEntry['status'], string> = {
  waiting: 'Waiting',
  assessing: 'Assessing',
  assessed: 'No evidence',
  superseded: 'Overtaken',
  failed: 'Failed',
}

function Column({ entry, height }: { entry: SweepEntry; height: (mm: number) => string }): ReactNode {
  const { id, stage, arrivedAt, status, againstMri, againstFirst } = entry
  const look = againstMri && VERDICT_LOOK[againstMri.verdict]
  const error = againstMri?.error
  return (
    <li className={classes.column}>
      {error && (
        <div className={classes.plot} aria-hidden>
          <i className={classes.bar} style={{ height: height(error.meanErrorMm), background: look?.colour }} />
          <i
            className={classes.bounds}
            style={{ bottom: height(error.boundsMm[0]), height: height(error.boundsMm[1] - error.boundsMm[0]) }}
          />
        </div>
      )}
      <div className={classes.value}>
        <b>
          {look && <span title={look.title}>{look.sign} </span>}
          {error ? millimetres(error.meanErrorMm) : STATUS_WORDS[status]}
        </b>
        {againstFirst?.error && `${millimetres(againstFirst.error.meanErrorMm)} since first`}
      </div>
      <span className={classes.name}>
        <b>
          {id} · {STAGE_NAMES[stage]}
        </b>{' '}
        {clockTime(arrivedAt).slice(0, 5)}
      </span>
    </li>
  )
}

/** Each sweep's mean error and its bounds, on one scale with the tolerance. */
export function Timeline({ session: { sweeps, settings } }: { session: SessionState }): ReactNode {
  const list = useRef<HTMLOListElement>(null)
  const newest = sweeps.at(-1)?.id
  useEffect(() => {
    if (newest) list.current?.scrollTo({ left: list.current.scrollWidth })
  }, [newest])
  const topMm = Math.max(
    2 * settings.toleranceMm,
    ...sweeps.map(({ againstMri }) => againstMri?.error?.boundsMm[1] ?? 0),
  )
  const height = (mm: number): string => `calc(var(--plot) * ${mm / topMm})`
  return (
    <section className={classes.timeline} aria-label="Timeline">
      <span className={classes.tolerance} style={{ marginBottom: height(settings.toleranceMm) }}>
        Tolerance {settings.toleranceMm} mm
      </span>
      {/* oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- it scrolls */}
      <ol ref={list} tabIndex={0} aria-label="Sweeps">
        {sweeps.map((entry) => (
          <Column key={entry.id} {...{ entry, height }} />
        ))}
      </ol>
    </section>
  )
}
