import { Text, UnstyledButton } from '@mantine/core'
import { useDeferredValue, useMemo, type ReactNode } from 'react'
import type { Assessment } from '../../../core/assessment/assessment.ts'
import { errorHistogram } from '../../../core/display/plots/error-histogram.ts'
import { worstPlaces } from '../../../core/viewing/worst-places.ts'
import { EstimatorFields } from '../../estimator/EstimatorFields.tsx'
import { inWindowWords } from '../../shell/option-words.ts'
import { Plot } from '../../shell/Plot.tsx'
import { Note, Section } from '../../shell/Section.tsx'
import { jumpTo } from '../../viewer/navigation.ts'
import { useCase } from '../case/case-store.ts'
import classes from '../Review.module.css'
import { navigation } from '../views/display-store.ts'
import { useAssessment } from './assessment-store.ts'
import { ErrorSummary, PointSummary } from './PointSummary.tsx'

const LISTED_PLACES = 4

function WorstRegions({ estimate: { map }, judgement: { partsBeyond } }: Assessment): ReactNode {
  const places = useMemo(() => worstPlaces(map, LISTED_PLACES), [map])
  if (places.length === 0) return null
  return (
    <Section title="Worst regions">
      <div>
        {partsBeyond.map(({ centreRas, meanErrorMm, boundsMm, volumeCm3 }) => (
          <UnstyledButton
            key={`${centreRas.join()}`}
            className={classes.row}
            onClick={() => jumpTo(navigation, centreRas)}
          >
            <ErrorSummary
              errorMm={meanErrorMm}
              boundsMm={boundsMm}
              detail={`Mean over ${volumeCm3.toFixed(1)} cm³ that is beyond the tolerance`}
            />
          </UnstyledButton>
        ))}
        {places.map((ras) => (
          <UnstyledButton key={ras.join()} className={classes.row} onClick={() => jumpTo(navigation, ras)}>
            <PointSummary map={map} ras={ras} />
          </UnstyledButton>
        ))}
      </div>
    </Section>
  )
}

function Histogram({ estimate: { map }, judgement: { toleranceMm } }: Assessment): ReactNode {
  const plot = useMemo(() => errorHistogram(map, toleranceMm, { width: 360, height: 230 }), [map, toleranceMm])
  return (
    <Section title="Over the sweep">
      <Plot markup={plot} />
    </Section>
  )
}

export function FindingsPanel(): ReactNode {
  const assessment = useAssessment((state) => state.assessment)
  // The verdict and the views are drawn first, so that no one task holds up the user's input.
  const settled = useDeferredValue(assessment)
  const warnings = [...new Set([...useCase((open) => open.warnings), ...(assessment?.estimate.warnings ?? [])])]
  return (
    <>
      {assessment && (
        <Section title="Why">
          {assessment.judgement.reasons.map((reason) => (
            <Text key={reason} size="sm">
              {inWindowWords(reason)}
            </Text>
          ))}
          <Text size="sm" fw={600}>
            {assessment.judgement.nextStep}
          </Text>
        </Section>
      )}
      {warnings.length > 0 && (
        <Section title="Warnings">
          {warnings.map((warning) => (
            <Text key={warning} size="xs" className={classes.caution}>
              {inWindowWords(warning)}
            </Text>
          ))}
        </Section>
      )}
      {assessment && settled && <WorstRegions {...settled} />}
      {assessment && settled?.judgement.overall && <Histogram {...settled} />}
      <Section title="Estimator">
        <EstimatorFields />
        {assessment && <Note>Ran on {assessment.estimate.device}.</Note>}
      </Section>
    </>
  )
}
