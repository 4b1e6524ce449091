import { Table, UnstyledButton } from '@mantine/core'
import type { ReactNode } from 'react'
import type { CaseRecord, DeformationRecord } from '../../core/curation/dataset.ts'
import { distributionOf } from '../../core/curation/summary.ts'
import { millimetres } from '../../core/display/words.ts'
import { Note, Section } from '../shell/Section.tsx'
import { useDatasets } from './dataset-store.ts'
import classes from './Datasets.module.css'

export function deformationInWords({ protocol, parameters }: DeformationRecord): string {
  if (protocol === 'bspline')
    return `${parameters.controlPoints} control points, ${millimetres(parameters.displacementMm)}`
  const shift = `Shift ${millimetres(parameters.shiftMm)}`
  return protocol === 'shift' ? shift : `${shift}, turn ${parameters.rotationDegrees.toFixed(1)}°`
}

export function DeformationPanel({ record }: { record: CaseRecord }): ReactNode {
  const chosen = useDatasets((state) => state.deformation)
  const choose = (deformation: number): void =>
    useDatasets.setState({
      deformation,
      sample: Math.max(
        0,
        record.samples.findIndex((sample) => sample.deformation === deformation),
      ),
    })
  const meanMm = (index: number): number | undefined =>
    distributionOf(record.samples.flatMap(({ deformation, errorMm }) => (deformation === index ? errorMm : [])))?.meanMm
  return (
    <Section title={`Deformations of ${record.id}`}>
      <Table className={classes.table} verticalSpacing={3} horizontalSpacing={4}>
        <Table.Thead>
          <Table.Tr>
            <Table.Th>Deformation</Table.Th>
            <Table.Th>Mean label, mm</Table.Th>
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>
          {record.deformations.map((deformation, index) => (
            <Table.Tr key={deformation.name} data-selected={index === chosen || undefined}>
              <Table.Td>
                <UnstyledButton
                  className={classes.pick}
                  aria-current={index === chosen}
                  title={deformation.name}
                  onClick={() => choose(index)}
                >
                  {deformationInWords(deformation)}
                </UnstyledButton>
              </Table.Td>
              <Table.Td>{meanMm(index)?.toFixed(1)}</Table.Td>
            </Table.Tr>
          ))}
        </Table.Tbody>
      </Table>
      {record.deformations.some(({ protocol }) => protocol === 'bspline') && (
        <Note>A B-spline's millimetres are the most that a control point moves along an axis. Tissue moves less.</Note>
      )}
    </Section>
  )
}
