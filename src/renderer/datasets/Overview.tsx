import { Table, Text } from '@mantine/core'
import type { ReactNode } from 'react'
import { CURATION_LABELS } from '../../core/curation/choices.ts'
import type { Dataset } from '../../core/curation/dataset.ts'
import {
  distributionOf,
  keptLandmarks,
  patchErrorsMm,
  SUMMARY_COLUMNS,
  summariseCase,
  TRUTH_CAVEAT,
} from '../../core/curation/summary.ts'
import { counted } from '../../core/display/cohort-words.ts'
import { groups } from '../../core/numeric/groups.ts'
import { Note, Section } from '../shell/Section.tsx'
import classes from './Datasets.module.css'
import { LabelHistogram } from './LabelHistogram.tsx'

export function Overview({ dataset }: { dataset: Dataset }): ReactNode {
  const { cases, skipped, settings } = dataset
  const patients = new Set(cases.map(({ patient }) => patient)).size
  const acquiredMm = cases.flatMap(keptLandmarks).map((landmark) => landmark.acquiredMm)
  const reachMm = distributionOf([...patchErrorsMm(cases), ...acquiredMm])?.maxMm
  return (
    // oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- it scrolls, and holds no control
    <section className={classes.overview} aria-label="Overview" tabIndex={0}>
      <Section title="Contents">
        <Text size="xl" fw={600}>
          {counted(patchErrorsMm(cases).length, 'patch pair')} from {counted(cases.length, 'case')} of{' '}
          {counted(patients, 'patient')}
        </Text>
        <Note>
          {settings.patchVoxels}³ voxels at {settings.spacingMm} mm.{' '}
          {settings.samplings.map((sampling) => CURATION_LABELS[sampling]).join('. ')}.{' '}
          {CURATION_LABELS[settings.split]}. Seed {settings.seed}.
        </Note>
      </Section>
      <Section title="Distribution of error">
        <div className={classes.plots}>
          {settings.protocols.map((protocol) => (
            <LabelHistogram
              key={protocol}
              title={CURATION_LABELS[protocol]}
              errorsMm={patchErrorsMm(cases, protocol)}
              reachMm={reachMm}
            />
          ))}
          <LabelHistogram
            title="For comparison: real error as acquired"
            counted="Landmarks"
            errorsMm={acquiredMm}
            reachMm={reachMm}
          />
        </div>
      </Section>
      <Section title="Silver truth">
        <Table
          className={classes.table}
          maw={900}
          data={{
            head: Object.keys(SUMMARY_COLUMNS),
            body: cases
              .map(summariseCase)
              .map((summary) => Object.values(SUMMARY_COLUMNS).map((cell) => cell(summary) ?? '-')),
          }}
        />
        <Note>{TRUTH_CAVEAT}</Note>
      </Section>
      {skipped.length > 0 && (
        <Section title={`Skipped: ${skipped.length}`}>
          {groups(skipped, ({ reason }) => reason).map((alike) => (
            <div key={alike[0].reason}>
              <Text size="sm">{alike.map(({ id }) => id).join(', ')}</Text>
              <Note>{alike[0].reason}</Note>
            </div>
          ))}
        </Section>
      )}
    </section>
  )
}
