import { Group, Text } from '@mantine/core'
import { IconChevronLeft, IconChevronRight } from '@tabler/icons-react'
import type { ReactNode } from 'react'
import { CURATION_LABELS } from '../../core/curation/choices.ts'
import type { CaseRecord } from '../../core/curation/dataset.ts'
import { patchErrorsMm } from '../../core/curation/summary.ts'
import { directionInWords, percent, rasInWords } from '../../core/display/words.ts'
import { NumberField } from '../shell/fields.tsx'
import { IconButton } from '../shell/IconButton.tsx'
import { Section } from '../shell/Section.tsx'
import { stepItem } from './dataset-actions.ts'
import { useDatasets } from './dataset-store.ts'
import { deformationInWords } from './DeformationPanel.tsx'
import { Facts } from './Facts.tsx'
import { LabelHistogram } from './LabelHistogram.tsx'

export function PatchPanel({ record }: { record: CaseRecord }): ReactNode {
  const index = useDatasets((state) => state.sample)
  const { errorMm, vectorMm, sampling, landmark, centreRas, sweepShare, deformation } = record.samples[index]
  const last = record.samples.length - 1
  return (
    <>
      <Section title={`Patches of ${record.id}`}>
        <Group gap={6} wrap="nowrap">
          <IconButton Icon={IconChevronLeft} label="Previous patch" chord="," onClick={() => stepItem(-1)} />
          <Text size="sm">Row</Text>
          <NumberField
            aria-label="Row"
            w={64}
            min={0}
            max={last}
            allowDecimal={false}
            hideControls
            value={index}
            onChange={(sample) => useDatasets.setState({ sample })}
          />
          <Text size="sm">(0 to {last})</Text>
          <IconButton Icon={IconChevronRight} label="Next patch" chord="." onClick={() => stepItem(1)} />
        </Group>
        <Text component="output" aria-label="Label" fz={30} fw={600} lh={1.1}>
          {errorMm.toFixed(2)} mm
        </Text>
        <Text size="sm">{directionInWords(vectorMm)}, on average</Text>
        <Facts
          facts={{
            Deformation: deformationInWords(record.deformations[deformation]),
            Placed: CURATION_LABELS[sampling],
            Landmark: landmark !== null && `${landmark}`,
            'Centre, RAS': rasInWords(centreRas),
            'Inside the sweep': percent(sweepShare),
          }}
        />
      </Section>
      <Section title="Distribution of error">
        <LabelHistogram
          title={`Labels of ${record.id}`}
          errorsMm={patchErrorsMm([record])}
          markMm={errorMm}
          width={300}
        />
      </Section>
    </>
  )
}
