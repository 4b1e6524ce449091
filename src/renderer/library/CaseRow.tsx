import { Button, Loader, Text, UnstyledButton } from '@mantine/core'
import { memo, useEffect, useRef, type ReactNode } from 'react'
import type { Outcome } from '../../core/library/case-status.ts'
import { reviewInWords } from '../../core/library/library-order.ts'
import { describeCase, ROW_STATE_WORDS, type LibraryRow } from '../../core/library/library.ts'
import { colourAt, cssColour, ERROR_SCALE } from '../../core/display/colour-scales.ts'
import { counted } from '../../core/display/cohort-words.ts'
import { CAUSE_WORDS, estimatorInWords, STAGE_WORDS, VERDICT_LOOK } from '../../core/display/verdict-look.ts'
import { intervalInWords, millimetres, percent, timeInWords } from '../../core/display/words.ts'
import classes from './Library.module.css'
import { useLibrary } from './library-store.ts'
import { openRow } from './open-row.ts'
import { useQueue } from './queue.ts'
import { Thumbnail } from './Thumbnail.tsx'

function Detail({ children, caution }: { children: ReactNode; caution?: boolean }): ReactNode {
  return (
    <Text
      size="xs"
      c={caution ? 'yellow.2' : 'dark.1'}
      lineClamp={2}
      title={typeof children === 'string' ? children : undefined}
    >
      {children}
    </Text>
  )
}

function Status({ entry: { found, failure }, state, outcome }: LibraryRow): ReactNode {
  const place = useQueue(({ ids }) => Math.min(1, ids.indexOf(found.id)))
  const look = outcome && VERDICT_LOOK[outcome.verdict]
  if (place >= 0)
    return (
      <span className={classes.state}>
        {place === 0 && <Loader size={11} color="steel.3" />} {place === 0 ? 'Assessing' : 'Queued'}
      </span>
    )
  return (
    <>
      <span className={classes.state} data-state={state} style={{ background: look?.colour }}>
        {look && <span aria-hidden>{look.sign} </span>}
        {ROW_STATE_WORDS[state]}
      </span>
      {failure && <Detail caution>{failure.replace(/^.*?[\\/](?=[^\\/]+: )/, '')}</Detail>}
      {outcome && !failure && (
        <Detail>{`${outcome.cause ? `${CAUSE_WORDS[outcome.cause]}, ` : ''}at ${outcome.toleranceMm} mm`}</Detail>
      )}
      {outcome && !failure && <Detail>{estimatorInWords(outcome)}</Detail>}
    </>
  )
}

/** The mean with its bounds, on the overlay's scale, against the tolerance. */
function Estimated({ estimatedMm, lowerMm, upperMm, toleranceMm }: Outcome): ReactNode {
  if (estimatedMm === null || lowerMm === null || upperMm === null) return <Detail>No evidence</Detail>
  const at = (mm: number): string => `${100 * Math.min(1, mm / ERROR_SCALE.maxMm)}%`
  return (
    <>
      <b>{millimetres(estimatedMm)}</b>{' '}
      <Text span size="xs" c="dark.1">
        {intervalInWords([lowerMm, upperMm])}
      </Text>
      <svg className={classes.bounds} aria-hidden>
        <line x2="100%" y1={6} y2={6} stroke="var(--mantine-color-dark-4)" />
        <line x1={at(lowerMm)} x2={at(upperMm)} y1={6} y2={6} stroke="var(--mantine-color-dark-2)" strokeWidth={3} />
        <line x1={at(toleranceMm)} x2={at(toleranceMm)} y2={12} stroke="#fff" />
        <circle
          cx={at(estimatedMm)}
          cy={6}
          r={4.5}
          fill={cssColour(colourAt(ERROR_SCALE, estimatedMm))}
          stroke="#fff"
        />
      </svg>
    </>
  )
}

export const CaseRow = memo(function CaseRow({ row, index }: { row: LibraryRow; index: number }): ReactNode {
  const { key, entry, sweep, stage, registration, outcome } = row
  const { found } = entry
  const selected = useLibrary(({ selectedKey }) => selectedKey === key)
  const button = useRef<HTMLButtonElement>(null)
  useEffect(() => {
    if (selected && !document.activeElement?.matches('input, th *')) button.current?.focus({ preventScroll: true })
  }, [selected])
  const review = registration?.review
  return (
    <tr aria-rowindex={index + 2} data-selected={selected || undefined}>
      <td>
        <UnstyledButton
          ref={button}
          className={classes.open}
          aria-label={`Open ${found.id} ${describeCase(found)}, ${stage} resection`}
          onClick={() => openRow(row)}
        >
          <Thumbnail usPath={sweep.path} />
          <span>
            <Text component="span" display="block" size="lg" fw={600} truncate>
              {found.id}
            </Text>
            <Text component="span" display="block" size="xs" c="dark.1" truncate>
              {describeCase(found)}
            </Text>
          </span>
        </UnstyledButton>
      </td>
      <td>
        {STAGE_WORDS[stage]}
        {stage !== 'before' && <Detail caution>Not validated on real data</Detail>}
        {registration && registration.id !== 'header' && <Detail>{registration.name}</Detail>}
      </td>
      <td>
        <Status {...row} />
      </td>
      <td>
        {outcome && <Estimated {...outcome} />}
        {outcome && registration?.ownCorrection && <Detail caution>Own correction: not independent</Detail>}
      </td>
      <td>
        {outcome && outcome.measuredMm !== null && millimetres(outcome.measuredMm)}
        {outcome && (
          <Detail>{registration?.fittedToLandmarks ? 'fit residual' : counted(outcome.landmarks, 'landmark')}</Detail>
        )}
      </td>
      <td>{outcome && percent(outcome.coverage)}</td>
      <td>
        {review && (
          <Text size="sm" c={review.outdated ? 'yellow.2' : undefined}>
            {reviewInWords(row)}
          </Text>
        )}
        {review && (
          <Text size="xs" c="dark.1" truncate title={`${review.reviewer}, ${timeInWords(review.time)}`}>
            by {review.reviewer}
          </Text>
        )}
      </td>
      <td>
        {found.mris.slice(1).map((mri) => (
          <Button
            key={mri.path}
            size="compact-xs"
            variant="default"
            pos="relative"
            m={2}
            aria-label={`Open ${found.id} with its ${mri.contrast ?? 'other MRI'}`}
            onClick={() => openRow(row, mri)}
          >
            {mri.contrast ?? 'Other'}
          </Button>
        ))}
      </td>
    </tr>
  )
})
