import { Group, Text } from '@mantine/core'
import { IconChevronLeft, IconChevronRight } from '@tabler/icons-react'
import type { ReactNode } from 'react'
import { useCase } from '../review/case/case-store.ts'
import { IconButton } from '../shell/IconButton.tsx'
import { shownRows, useLibrary } from './library-store.ts'
import { indexOfCase, stepCase } from './open-row.ts'

/** Where the open case stands in the library's list, if it is in it. */
export function CaseStepper(): ReactNode {
  const rows = useLibrary(shownRows)
  const index = useCase((open) => indexOfCase(rows, open))
  if (index < 0) return null
  return (
    <Group gap={2} wrap="nowrap" flex="none">
      <IconButton
        small
        Icon={IconChevronLeft}
        label="Previous case"
        chord="<"
        disabled={index === 0}
        onClick={() => stepCase(-1)}
      />
      <Text size="xs" c="dark.1">
        {index + 1} of {rows.length}
      </Text>
      <IconButton
        small
        Icon={IconChevronRight}
        label="Next case"
        chord=">"
        disabled={index === rows.length - 1}
        onClick={() => stepCase(1)}
      />
    </Group>
  )
}
