import { Button, Switch, Text } from '@mantine/core'
import type { ReactNode } from 'react'
import { EVIDENCE_WORDS } from '../../core/assessment/assessment.ts'
import { intervalInWords, millimetres } from '../../core/display/words.ts'
import type { SessionState, ToolReading } from '../../core/live/state.ts'
import { Note, Section } from '../shell/Section.tsx'
import { configure, sendCorrection, useTheatre } from './theatre-store.ts'
import classes from './Theatre.module.css'
import { clockTime } from './Timeline.tsx'
import { useTool } from './tool-store.ts'

function readingInWords(reading: ToolReading, isCurrent: boolean): [figure: string, detail: string] {
  if (!reading.tracked) return ['No tracking', reading.reason]
  const { estimate, evidence } = reading
  if (!isCurrent || !estimate || evidence === null) return ['Unknown', 'There is no current result.']
  if (estimate.errorMm === null || !estimate.intervalMm) return ['No evidence', EVIDENCE_WORDS[evidence]]
  return [millimetres(estimate.errorMm), intervalInWords(estimate.intervalMm)]
}

function Tip({ isCurrent }: { isCurrent: boolean }): ReactNode {
  const reading = useTool((tool) => tool.reading)
  if (!reading) return null
  const [figure, detail] = readingInWords(reading, isCurrent)
  return (
    <Section title="Error at the tip">
      <div className={classes.tip} data-standing={reading.tracked ? 'ready' : 'waiting'}>
        <b>{figure}</b>
        <p>{detail}</p>
      </div>
    </Section>
  )
}

function SinceFirst({ session: { sweeps, result } }: { session: SessionState }): ReactNode {
  const againstFirst = useTheatre(({ settings }) => settings.againstFirst)
  const showsShift = useTheatre((state) => state.showsShift)
  const shift = result && !result.stale && sweeps.find(({ id }) => id === result.sweep)?.againstFirst
  const toggle = (
    <Switch
      size="xs"
      aria-label="Assess against the first sweep"
      checked={againstFirst}
      onChange={({ target }) => configure({ againstFirst: target.checked })}
    />
  )
  return (
    <Section title="Since the first sweep" aside={toggle}>
      {shift && (
        <>
          <Text size="lg" fw={600}>
            {shift.error
              ? `${millimetres(shift.error.meanErrorMm)} (${intervalInWords(shift.error.boundsMm)})`
              : 'No evidence'}
          </Text>
          <Switch
            size="xs"
            label="Show it in the views"
            checked={showsShift}
            onChange={({ target }) => useTheatre.setState({ showsShift: target.checked })}
          />
        </>
      )}
    </Section>
  )
}

export function SidePanel({ session }: { session: SessionState }): ReactNode {
  const notices = useTheatre((state) => state.notices)
  const isConnected = useTheatre(({ sources }) => !!sources?.peers.length)
  const current = session.result?.stale === null ? session.result : null
  return (
    // oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- it scrolls
    <aside className={classes.scrolls} aria-label="Details" tabIndex={0}>
      <Tip isCurrent={current !== null} />
      {[session.savingProblem, ...(current?.warnings ?? [])].filter(Boolean).map((warning) => (
        <p key={warning} className={classes.caveat}>
          {warning}
        </p>
      ))}
      <SinceFirst session={session} />
      {current && (
        <Section title="Next">
          <Text size="sm">{current.judgement.nextStep}</Text>
          <Button
            size="xs"
            variant="default"
            disabled={!current.hasCorrection || !isConnected}
            onClick={sendCorrection}
          >
            Send the proposed correction
          </Button>
          <Note>{current.judgement.reasons.join(' ')}</Note>
        </Section>
      )}
      {notices.length > 0 && (
        <Section title="Messages">
          {notices.map(({ id, time, text }) => (
            <Note key={id}>
              {clockTime(time)} {text}
            </Note>
          ))}
        </Section>
      )}
    </aside>
  )
}
