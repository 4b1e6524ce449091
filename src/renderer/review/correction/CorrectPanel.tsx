import { Button, Group, SegmentedControl, SimpleGrid } from '@mantine/core'
import type { ReactNode } from 'react'
import { usedLandmarks } from '../../../core/work/edit-work.ts'
import { perAxis } from '../../../core/geometry/vec3.ts'
import { whyNoFit } from '../../../core/landmarks/fit-landmarks.ts'
import { choices } from '../../shell/choices.ts'
import { NumberField } from '../../shell/fields.tsx'
import { Note, Section } from '../../shell/Section.tsx'
import { useAssessment } from '../assessment/assessment-store.ts'
import { sweepOf, useCase } from '../case/case-store.ts'
import { pickTool } from '../views/tools.ts'
import { currentNudge, MODEL_NAMES, previewEstimated, previewFit, previewNudge, usePreview } from './preview-store.ts'
import { RegistrationList } from './RegistrationList.tsx'

const NUDGES = [
  { part: 'shiftMm', labels: ['Right', 'Anterior', 'Superior'], suffix: ' mm' },
  { part: 'turnDegrees', labels: ['About R', 'About A', 'About S'], suffix: '°' },
] as const

function Estimated(): ReactNode {
  const estimate = useAssessment(({ assessment }) => assessment?.estimate)
  return (
    <Section title="By the estimate">
      <Button size="xs" disabled={!estimate?.correctedUsToMri} onClick={previewEstimated}>
        Preview the estimated correction
      </Button>
      {!estimate?.correctedUsToMri && (
        <Note>{estimate ? 'This estimate has no trustworthy correction.' : 'This needs an assessment.'}</Note>
      )}
    </Section>
  )
}

function LandmarkFit(): ReactNode {
  const model = usePreview((state) => state.model)
  const obstacle = whyNoFit(usedLandmarks(useCase(sweepOf)), model)
  return (
    <Section title="By landmarks">
      <Group gap={6} wrap="nowrap">
        <SegmentedControl
          flex={1}
          aria-label="Kind of fit"
          data={choices(MODEL_NAMES)}
          value={model}
          onChange={(chosen) => usePreview.setState({ model: chosen })}
        />
        <Button size="xs" variant="default" disabled={obstacle !== null} onClick={previewFit}>
          Preview the fit
        </Button>
      </Group>
      {obstacle && <Note>{obstacle}</Note>}
    </Section>
  )
}

function Manual(): ReactNode {
  const nudge = usePreview(({ preview }) => preview?.nudge)
  const drag = (
    <Button size="compact-xs" variant="default" onClick={() => pickTool('nudge')}>
      Drag the MRI
    </Button>
  )
  return (
    <Section title="By hand" aside={drag}>
      <SimpleGrid cols={3} spacing={6} verticalSpacing={4}>
        {NUDGES.flatMap(({ part, labels, suffix }) =>
          labels.map((label, axis) => (
            <NumberField
              key={label}
              {...{ label, suffix }}
              min={-180}
              max={180}
              step={0.5}
              value={Math.round(10 * (nudge?.[part][axis] ?? 0)) / 10}
              onChange={(value) =>
                previewNudge({ [part]: perAxis((other) => (other === axis ? value : currentNudge()[part][other])) })
              }
            />
          )),
        )}
      </SimpleGrid>
      <Note>Turns are about the point where the cursor was when the nudge began.</Note>
    </Section>
  )
}

export function CorrectPanel(): ReactNode {
  return (
    <>
      <RegistrationList />
      <Estimated />
      <LandmarkFit />
      <Manual />
    </>
  )
}
