import { Button, Checkbox, Group, Radio, Text, Textarea, TextInput } from '@mantine/core'
import type { ReactNode } from 'react'
import type { Review } from '../../../core/work/case-work.ts'
import { reviewHolds } from '../../../core/work/review-holds.ts'
import { DECISION_WORDS, reviewedInWords } from '../../../core/display/verdict-look.ts'
import { timeInWords } from '../../../core/display/words.ts'
import { attempt } from '../../shell/notify.ts'
import { Note, Section } from '../../shell/Section.tsx'
import { registrationOf, sweepOf, useCase } from '../case/case-store.ts'
import classes from '../Review.module.css'
import { useAssessment } from '../assessment/assessment-store.ts'
import { useSaving } from '../saving/autosave.ts'
import { whereSaved } from '../saving/SavingNotices.tsx'
import { exportReport, signOff, useSignOff, useSignOffObstacle } from './sign-off.ts'

const DECISIONS: Record<Review['decision'], string> = { accept: 'Accept', reject: 'Reject', unsure: 'Unsure' }

function Decide(): ReactNode {
  const { decision, reviewer, notes } = useSignOff()
  const obstacle = useSignOffObstacle()
  const registration = useCase((open) => registrationOf(open).name)
  const ready = !obstacle && decision && reviewer.trim()
  return (
    <Section title="Your decision">
      <Radio.Group
        size="sm"
        label={`On the registration “${registration}”`}
        labelProps={{ fw: 400 }}
        value={decision}
        onChange={(chosen) => useSignOff.setState({ decision: chosen as Review['decision'] })}
      >
        <Group mt={8} gap="lg">
          {Object.entries(DECISIONS).map(([value, label]) => (
            <Radio key={value} {...{ value, label }} />
          ))}
        </Group>
      </Radio.Group>
      <Textarea
        size="xs"
        aria-label="Notes"
        placeholder="Notes, which the report prints"
        autosize
        minRows={2}
        maxRows={8}
        value={notes}
        onChange={({ target }) => useSignOff.setState({ notes: target.value })}
      />
      <Group gap={6} wrap="nowrap">
        <TextInput
          size="xs"
          flex={1}
          aria-label="Your name"
          placeholder="Your name"
          maxLength={120}
          value={reviewer}
          onChange={({ target }) => useSignOff.setState({ reviewer: target.value })}
        />
        <Button
          size="xs"
          disabled={!ready}
          onClick={() => attempt('The review was not recorded', () => signOff(decision!))}
        >
          Sign off
        </Button>
      </Group>
      {obstacle && (
        <Text size="xs" className={classes.caution}>
          {obstacle}
        </Text>
      )}
    </Section>
  )
}

function History(): ReactNode {
  const reviews = useCase(({ work }) => work.reviews)
  const sweepId = useCase((open) => sweepOf(open).id)
  const basis = useSaving(({ saved }) => saved?.basis)
  const verdict = useAssessment(({ assessment }) => assessment?.judgement.verdict)
  const holds = (review: Review): boolean => reviewHolds(review, basis, verdict)
  const standing = (review: Review): string =>
    holds(review)
      ? 'About what is shown now'
      : review.sweepId === sweepId
        ? 'About an earlier state or another registration'
        : 'About another sweep'
  return (
    <Section title="History">
      {reviews.length === 0 && <Note>No review yet. Once recorded, a review cannot be changed or removed.</Note>}
      {reviews.toReversed().map((review) => (
        <article key={review.id}>
          <Text size="sm">
            <b>{DECISION_WORDS[review.decision]}</b> by {review.reviewer}
          </Text>
          {review.notes && (
            <Text size="sm" style={{ whiteSpace: 'pre-line' }}>
              {review.notes}
            </Text>
          )}
          <Note>
            {timeInWords(review.time)} · {reviewedInWords(review)}
          </Note>
          {basis && (
            <Text size="xs" className={holds(review) ? undefined : classes.caution}>
              {standing(review)}
            </Text>
          )}
        </article>
      ))}
    </Section>
  )
}

function Report(): ReactNode {
  const includeIdentifiers = useSignOff((form) => form.includeIdentifiers)
  const saved = useSaving((saving) => saving.saved)
  return (
    <Section title="Report">
      <Group gap={6} grow>
        <Button size="xs" variant="default" onClick={() => exportReport('html')}>
          Export HTML…
        </Button>
        <Button size="xs" variant="default" onClick={() => exportReport('pdf')}>
          Export PDF…
        </Button>
      </Group>
      <Checkbox
        size="xs"
        label="Include the case’s name and the files’ paths"
        checked={includeIdentifiers}
        onChange={({ target }) => useSignOff.setState({ includeIdentifiers: target.checked })}
      />
      {saved && <Note>{whereSaved(saved)}</Note>}
    </Section>
  )
}

export function SignOffPanel(): ReactNode {
  return (
    <>
      <Decide />
      <History />
      <Report />
    </>
  )
}
