import { Group, Stack, Text } from '@mantine/core'
import type { ReactNode } from 'react'

/** A titled part of a side panel. `aside` goes at the right of the title. */
export function Section({
  title,
  aside,
  children,
}: {
  title: string
  aside?: ReactNode
  children: ReactNode
}): ReactNode {
  return (
    <Stack component="section" aria-label={title} gap={8} px={14} py={12} style={{ borderBottom: 'var(--line)' }}>
      <Group justify="space-between" gap={4} wrap="nowrap">
        <Text component="h3" fz={11} fw={600} c="dimmed" tt="uppercase" lts={0.6}>
          {title}
        </Text>
        {aside}
      </Group>
      {children}
    </Stack>
  )
}

export function Note({ children }: { children: ReactNode }): ReactNode {
  return (
    <Text size="xs" c="dimmed">
      {children}
    </Text>
  )
}
