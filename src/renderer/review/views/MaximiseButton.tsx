import { ActionIcon } from '@mantine/core'
import { IconArrowsDiagonal, IconArrowsDiagonalMinimize2 } from '@tabler/icons-react'
import type { ReactNode } from 'react'
import { useDisplay, type Pane } from './display-store.ts'

export function toggleMaximised(active: Pane = useDisplay.getState().active): void {
  useDisplay.setState(({ maximised }) => ({ active, maximised: !maximised }))
}

export function MaximiseButton({ pane, title }: { pane: Pane; title: string }): ReactNode {
  const maximised = useDisplay((display) => display.maximised)
  const Icon = maximised ? IconArrowsDiagonalMinimize2 : IconArrowsDiagonal
  return (
    <ActionIcon
      variant="subtle"
      color="gray"
      size="sm"
      aria-label={maximised ? 'Show all views' : `Maximise ${title}`}
      onClick={() => toggleMaximised(pane)}
    >
      <Icon size={15} stroke={1.5} />
    </ActionIcon>
  )
}
