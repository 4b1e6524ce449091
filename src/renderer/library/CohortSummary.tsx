import { Button, Checkbox, Group, Stack, Table, Text } from '@mantine/core'
import { useMemo, useState, type ReactNode } from 'react'
import { compareMethods } from '../../core/library/cohort.ts'
import { cohortOf } from '../../core/library/library-cohort.ts'
import { counted, methodColumns, rankingInWords } from '../../core/display/cohort-words.ts'
import { cohortPlots } from '../../core/display/plots/cohort-plots.ts'
import { LATER_STAGE_WARNING } from '../../core/display/verdict-look.ts'
import { Plot } from '../shell/Plot.tsx'
import { Note, Section } from '../shell/Section.tsx'
import { exportCohort } from './library-actions.ts'
import { useLibrary } from './library-store.ts'
import classes from './Library.module.css'

function Exports(): ReactNode {
  const [named, setNamed] = useState(false)
  return (
    <Group gap={8}>
      <Checkbox
        size="xs"
        label="Name the cases in the HTML"
        checked={named}
        onChange={({ target }) => setNamed(target.checked)}
      />
      <Button size="xs" variant="default" onClick={() => exportCohort('html', named)}>
        Export HTML…
      </Button>
      <Button size="xs" variant="default" onClick={() => exportCohort('csv', true)}>
        Export CSV…
      </Button>
    </Group>
  )
}

export function CohortSummary(): ReactNode {
  const cases = useLibrary((state) => state.cases)
  const skipped = useLibrary((state) => state.skipped)
  const rows = useMemo(() => cohortOf(cases), [cases])
  const { methods, rankedOn } = useMemo(() => compareMethods(rows), [rows])
  const plots = useMemo(() => cohortPlots(rows, { width: 340, height: 270 }), [rows])
  const columns = methodColumns(methods)
  return (
    // oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- so that the keys can scroll it
    <div className={classes.scroller} tabIndex={0}>
      <Section title="Registrations" aside={<Exports />}>
        <Table>
          <Table.Thead>
            <Table.Tr>
              {columns.map(({ heading, numeric }) => (
                <Table.Th key={heading} ta={numeric ? 'right' : 'left'}>
                  {heading}
                </Table.Th>
              ))}
            </Table.Tr>
          </Table.Thead>
          <Table.Tbody>
            {methods.map((method) => (
              <Table.Tr key={method.method}>
                {columns.map(({ heading, cell, numeric }) => (
                  <Table.Td key={heading} ta={numeric ? 'right' : 'left'}>
                    {cell(method)}
                  </Table.Td>
                ))}
              </Table.Tr>
            ))}
          </Table.Tbody>
        </Table>
        <Note>
          Errors are the mean ± standard deviation of the sweeps’ own means.{' '}
          {methods.length > 1 && rankingInWords(rankedOn)}{' '}
          {rows.some(({ corrected }) => corrected) && 'Corrections made here are not ranked. '}
          {rows.some(({ stage }) => stage !== 'before') && LATER_STAGE_WARNING}
        </Note>
      </Section>
      <Section title="Plots">
        {plots.length === 0 && <Note>Assess some cases to see them.</Note>}
        <div className={classes.plots}>
          {plots.map((plot, n) => (
            <Plot key={n} markup={plot} />
          ))}
        </div>
      </Section>
      {skipped.length > 0 && (
        <Section title={`${counted(skipped.length, 'case')} left out`}>
          <Stack gap={2}>
            {skipped.map(({ id, reason }) => (
              <Text key={id} size="sm" c="dark.1">
                <b>{id}</b> {reason}
              </Text>
            ))}
          </Stack>
        </Section>
      )}
    </div>
  )
}
