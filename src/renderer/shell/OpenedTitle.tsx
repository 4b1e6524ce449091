import { Button, Menu, Text } from '@mantine/core'
import { IconChevronDown, type Icon } from '@tabler/icons-react'
import type { ReactNode } from 'react'

interface OpenedTitleProps {
  readonly ways: readonly { readonly Icon: Icon; readonly title: string; readonly run: () => void }[]
  readonly name: string
  readonly detail: string
  readonly tooltip: string
}

/** The start of a toolbar: the ways to open something, and what is open now. */
export function OpenedTitle({ ways, name, detail, tooltip }: OpenedTitleProps): ReactNode {
  return (
    <>
      <Menu>
        <Menu.Target>
          <Button variant="default" size="xs" flex="none" rightSection={<IconChevronDown size={14} />}>
            Open
          </Button>
        </Menu.Target>
        <Menu.Dropdown>
          {ways.map(({ Icon, title, run }) => (
            <Menu.Item key={title} leftSection={<Icon size={16} stroke={1.5} />} onClick={run}>
              {title}
            </Menu.Item>
          ))}
        </Menu.Dropdown>
      </Menu>
      <div style={{ flex: 1, minWidth: 0 }} title={tooltip}>
        <Text component="h2" fw={600} lh={1.25} truncate>
          {name}
        </Text>
        <Text fz={11} c="dimmed" lh={1.25} truncate>
          {detail}
        </Text>
      </div>
    </>
  )
}
