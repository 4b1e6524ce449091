import { Table, UnstyledButton } from '@mantine/core'
import { IconAlertTriangle, IconLock } from '@tabler/icons-react'
import { useDeferredValue, useMemo, type ReactNode } from 'react'
import { mean } from 'simple-statistics'
import { estimateAt } from '../../../core/assessment/estimate-at.ts'
import { isUsed } from '../../../core/work/edit-work.ts'
import { length } from '../../../core/geometry/vec3.ts'
import { checkLandmarks } from '../../../core/landmarks/fit-landmarks.ts'
import { measuredErrorVectors } from '../../../core/landmarks/landmarks.ts'
import { sweepOf, useCase } from '../case/case-store.ts'
import { usePreview, useShownEstimate, useShownUsToMri } from '../correction/preview-store.ts'
import classes from '../Review.module.css'
import { goToLandmark, useLandmarkEditor } from './landmark-editor.ts'

const COLUMNS = ['Measured', 'Estimated', 'Left out']

const cells = (valuesMm: (number | null)[]): ReactNode =>
  valuesMm.map((mm, column) => <Table.Td key={COLUMNS[column]}>{mm?.toFixed(1) ?? '–'}</Table.Td>)

export function LandmarkTable(): ReactNode {
  // Dragging a point must not wait for the fits.
  const pairs = useDeferredValue(useCase((open) => sweepOf(open).landmarks))
  const usToMri = useShownUsToMri()
  const map = useShownEstimate()?.map
  const model = usePreview((state) => state.model)
  const selectedId = useLandmarkEditor((editor) => editor.selectedId)
  const checks = useMemo(() => {
    const used = pairs.filter(isUsed)
    return new Map(checkLandmarks(used, model).map((check, n) => [used[n], check]))
  }, [pairs, model])
  const rows = measuredErrorVectors(pairs, usToMri).map((vector, n) => {
    const [pair, check] = [pairs[n], checks.get(pairs[n])]
    const measuredMm = pair.proposed ? null : length(vector)
    const valuesMm = [measuredMm, map ? estimateAt(map, pair.us).errorMm : null, check?.leaveOneOutMm ?? null]
    return { pair, suspect: check?.suspect, valuesMm }
  })
  const means = COLUMNS.map((_, column) => {
    const known = rows.flatMap(({ pair, valuesMm }) => (isUsed(pair) ? (valuesMm[column] ?? []) : []))
    return known.length > 0 ? mean(known) : null
  })
  return (
    <Table
      className={classes.table}
      highlightOnHover
      verticalSpacing={3}
      horizontalSpacing={6}
      aria-label="Error at each landmark, in millimetres"
    >
      <Table.Thead>
        <Table.Tr>
          {['Error, mm', ...COLUMNS].map((title) => (
            <Table.Th key={title}>{title}</Table.Th>
          ))}
        </Table.Tr>
      </Table.Thead>
      <Table.Tbody>
        <Table.Tr fw={600}>
          <Table.Td>Mean</Table.Td>
          {cells(means)}
        </Table.Tr>
        {rows.map(({ pair, suspect, valuesMm }) => (
          <Table.Tr
            key={pair.id}
            data-selected={pair.id === selectedId || undefined}
            data-ignored={pair.ignored || undefined}
            onClick={() => goToLandmark(pair)}
          >
            <Table.Td>
              <UnstyledButton
                fz="inherit"
                aria-label={`Go to landmark ${pair.label}${pair.ignored ? ', ignored' : ''}`}
              >
                {pair.label}
              </UnstyledButton>
              {pair.locked && <IconLock size={13} title="Locked" />}
              {pair.proposed && (
                <span className={classes.caution} title="Drag the proposed point to where you see the feature.">
                  {' '}
                  proposed
                </span>
              )}
              {suspect && (
                <span className={classes.caution}>
                  <IconAlertTriangle size={13} /> outlier
                </span>
              )}
            </Table.Td>
            {cells(valuesMm)}
          </Table.Tr>
        ))}
      </Table.Tbody>
    </Table>
  )
}
