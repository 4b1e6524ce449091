import { Center, Title } from '@mantine/core'
import type { ReactNode } from 'react'

export function ReviewWorkspace(): ReactNode {
  return (
    <Center>
      <Title order={2}>Shiftscope</Title>
    </Center>
  )
}
