import { Button, Table, Text, UnstyledButton, VisuallyHidden } from '@mantine/core'
import { IconArrowBackUp, IconCircleOff } from '@tabler/icons-react'
import type { ReactNode } from 'react'
import type { CaseRecord, LandmarkRecord } from '../../core/curation/dataset.ts'
import { summariseCase, TRUTH_CAVEAT } from '../../core/curation/summary.ts'
import { millimetres } from '../../core/display/words.ts'
import { IconButton } from '../shell/IconButton.tsx'
import { Note, Section } from '../shell/Section.tsx'
import { resumeDataset, useDatasets } from './dataset-store.ts'
import classes from './Datasets.module.css'
import { Facts } from './Facts.tsx'

function LandmarkRow({ caseId, landmark }: { caseId: string; landmark: LandmarkRecord }): ReactNode {
  const { number, label, acquiredMm, leaveOneOutMm, residualMm, suspect, excluded } = landmark
  const selected = useDatasets((state) => state.landmark === number)
  const curating = useDatasets((state) => state.curating)
  const target = { case: caseId, landmark: number }
  return (
    <Table.Tr data-selected={selected || undefined}>
      <Table.Td>
        <UnstyledButton className={classes.pick} onClick={() => useDatasets.setState({ landmark: number })}>
          <VisuallyHidden>Show landmark </VisuallyHidden>
          {label === `${number}` ? number : `${number} ${label}`}
          {suspect && <span className={classes.caution}> suspect</span>}
          {excluded && ' excluded'}
        </UnstyledButton>
      </Table.Td>
      <Table.Td>{acquiredMm.toFixed(1)}</Table.Td>
      {/* An excluded pair is left out of the fit itself. */}
      <Table.Td>{(excluded ? residualMm : leaveOneOutMm)?.toFixed(1)}</Table.Td>
      <Table.Td w={34} lh={0}>
        <IconButton
          small
          disabled={curating}
          Icon={excluded ? IconArrowBackUp : IconCircleOff}
          label={`${excluded ? 'Include' : 'Exclude'} landmark ${number}`}
          onClick={() =>
            excluded ? resumeDataset({ include: [target] }) : useDatasets.setState({ excluding: target })
          }
        />
      </Table.Td>
    </Table.Tr>
  )
}

export function RegistrationPanel({ record }: { record: CaseRecord }): ReactNode {
  const curating = useDatasets((state) => state.curating)
  const { id, patient, acquiredMm, residualMm, leaveOneOutMm, smallestJacobian, notes } = summariseCase(record)
  const exclude = (
    <Button
      size="compact-xs"
      variant="default"
      disabled={curating}
      onClick={() => useDatasets.setState({ excluding: { case: id, landmark: null } })}
    >
      Exclude this case
    </Button>
  )
  return (
    <>
      <Section title={id} aside={exclude}>
        <Facts
          facts={{
            Patient: patient !== id && patient,
            'Mean error as acquired': acquiredMm !== null && millimetres(acquiredMm),
            'Mean leave-one-out error': leaveOneOutMm !== null && millimetres(leaveOneOutMm),
            'Largest residual': residualMm !== null && `${residualMm.toFixed(5)} mm`,
            'Least Jacobian': smallestJacobian !== null && smallestJacobian.toFixed(2),
          }}
        />
        {record.truth === 'silver' && <Note>{TRUTH_CAVEAT}</Note>}
        {notes.length > 0 && (
          <Text size="xs" className={classes.caution}>
            {notes.join(' ')}
          </Text>
        )}
      </Section>
      <Section title="Landmarks, mm">
        <Table className={classes.table} verticalSpacing={1} horizontalSpacing={4}>
          <Table.Thead>
            <Table.Tr>
              {['Pair', 'Acquired', 'Left out', 'Exclude'].map((heading) => (
                <Table.Th key={heading}>{heading}</Table.Th>
              ))}
            </Table.Tr>
          </Table.Thead>
          <Table.Tbody>
            {record.landmarks.map((landmark) => (
              <LandmarkRow key={landmark.number} caseId={id} landmark={landmark} />
            ))}
          </Table.Tbody>
        </Table>
      </Section>
    </>
  )
}
