import { Button, Group, Text, UnstyledButton } from '@mantine/core'
import type { ReactNode } from 'react'
import type { CaseRecord, Dataset } from '../../core/curation/dataset.ts'
import { splitOf } from '../../core/curation/splits.ts'
import { summariseCase } from '../../core/curation/summary.ts'
import { Note, Section } from '../shell/Section.tsx'
import { chosenCase, resumeDataset, selectCase, useDatasets } from './dataset-store.ts'
import classes from './Datasets.module.css'
import { exclusionInWords } from './ExcludeDialog.tsx'

function show(id: string): void {
  selectCase(id)
  useDatasets.setState(({ mode }) => ({ mode: mode === 'overview' ? 'registration' : mode }))
}

function CaseRow({ record, dataset }: { record: CaseRecord; dataset: Dataset }): ReactNode {
  const chosen = useDatasets((state) => state.mode !== 'overview' && chosenCase(state) === record)
  const { id, contrast, samples, suspectLandmarks } = summariseCase(record)
  return (
    <UnstyledButton className={classes.row} aria-current={chosen} onClick={() => show(id)}>
      <Group justify="space-between" gap={6} wrap="nowrap">
        <Text span size="sm" fw={600} truncate>
          {id}
        </Text>
        <Text span size="xs">
          {dataset.settings.split === '60/20/20' && splitOf(dataset.folds[0], record.patient)}
        </Text>
      </Group>
      <Text span size="xs" c="dark.1">
        {contrast && `${contrast}, `}
        {samples} patches
        {suspectLandmarks.length > 0 && <span className={classes.caution}>, {suspectLandmarks.length} suspect</span>}
      </Text>
    </UnstyledButton>
  )
}

export function CaseList({ dataset }: { dataset: Dataset }): ReactNode {
  const curating = useDatasets((state) => state.curating)
  return (
    <nav className={classes.cases} aria-label="Cases of the data set">
      <Section title="Cases">
        {dataset.cases.length === 0 && <Note>No case could be curated.</Note>}
        <div>
          {dataset.cases.map((record) => (
            <CaseRow key={record.id} {...{ record, dataset }} />
          ))}
        </div>
      </Section>
      {dataset.exclusions.length > 0 && (
        <Section title="Excluded">
          {dataset.exclusions.map(({ reason, ...target }) => (
            <div key={exclusionInWords(target)}>
              <Group justify="space-between" gap={4} wrap="nowrap">
                <Text size="sm">{exclusionInWords(target)}</Text>
                <Button
                  size="compact-xs"
                  variant="default"
                  flex="none"
                  aria-label={`Include ${exclusionInWords(target)}`}
                  disabled={curating}
                  onClick={() => resumeDataset({ include: [target] })}
                >
                  Include
                </Button>
              </Group>
              <Note>{reason}</Note>
            </div>
          ))}
        </Section>
      )}
    </nav>
  )
}
