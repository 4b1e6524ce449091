import { Text, UnstyledButton } from '@mantine/core'
import { IconArrowDown, IconArrowUp } from '@tabler/icons-react'
import { useVirtualizer } from '@tanstack/react-virtual'
import { useEffect, useRef, type CSSProperties, type ReactNode } from 'react'
import type { RowOrder } from '../../core/library/library-order.ts'
import { CaseRow } from './CaseRow.tsx'
import classes from './Library.module.css'
import { shownRows, sortBy, useLibrary } from './library-store.ts'

const ROW_PX = 76
const HEADING_PX = 36

const COLUMNS: readonly { heading: string; width: string; by?: RowOrder['by'] }[] = [
  { heading: 'Case', width: '18.5%', by: 'name' },
  { heading: 'Sweep', width: '15%' },
  { heading: 'Status', width: '16%', by: 'status' },
  { heading: 'Estimated error', width: '15%', by: 'estimated' },
  { heading: 'Measured', width: '9%', by: 'measured' },
  { heading: 'Evidence', width: '7.5%', by: 'coverage' },
  { heading: 'Review', width: '12%', by: 'review' },
  { heading: 'Other MRI', width: '7%' },
]

function Headings(): ReactNode {
  const order = useLibrary((state) => state.order)
  const [Arrow, sort] = order.descending ? [IconArrowDown, 'descending' as const] : [IconArrowUp, 'ascending' as const]
  return (
    <tr aria-rowindex={1} style={{ height: HEADING_PX }}>
      {COLUMNS.map(({ heading, width, by }) => (
        <th key={heading} scope="col" style={{ width }} aria-sort={by === order.by ? sort : undefined}>
          {by ? (
            <UnstyledButton className={classes.sort} onClick={() => sortBy(by)}>
              {heading} {by === order.by && <Arrow size={13} />}
            </UnstyledButton>
          ) : (
            heading
          )}
        </th>
      ))}
    </tr>
  )
}

/** Only the rows in sight exist, so a thousand cases cost what ten do. */
export function CaseTable(): ReactNode {
  const rows = useLibrary(shownRows)
  const selectedKey = useLibrary((state) => state.selectedKey)
  const scroller = useRef<HTMLDivElement>(null)
  // oxlint-disable-next-line react/incompatible-library -- its functions stay in this component, which is not memoised
  const virtual = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_PX,
    scrollMargin: HEADING_PX,
    scrollPaddingStart: HEADING_PX,
    overscan: 3,
  })
  useEffect(() => {
    const index = shownRows(useLibrary.getState()).findIndex(({ key }) => key === selectedKey)
    if (index >= 0) virtual.scrollToIndex(index)
  }, [selectedKey, virtual])
  const items = virtual.getVirtualItems()
  const [above, below] = [items.at(0)?.index ?? 0, rows.length - 1 - (items.at(-1)?.index ?? -1)]
  return (
    <div ref={scroller} className={classes.scroller}>
      <table
        className={classes.table}
        aria-label="Cases"
        aria-rowcount={rows.length + 1}
        style={{ '--row': `${ROW_PX}px` } as CSSProperties}
      >
        <thead>
          <Headings />
        </thead>
        <tbody style={{ '--above': `${above * ROW_PX}px`, '--below': `${below * ROW_PX}px` } as CSSProperties}>
          {items.map(({ index }) => (
            <CaseRow key={rows[index].key} row={rows[index]} index={index} />
          ))}
        </tbody>
      </table>
      {rows.length === 0 && (
        <Text c="dimmed" ta="center" p="xl">
          No case matches.
        </Text>
      )}
    </div>
  )
}
