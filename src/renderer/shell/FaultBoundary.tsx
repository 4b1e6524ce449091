import { Button, Stack, Text } from '@mantine/core'
import { Component, type ReactNode } from 'react'

/** Keeps a fault in drawing one workspace from blanking the window. The stores, and so the work, are untouched. */
export class FaultBoundary extends Component<{ children: ReactNode }, { fault: Error | null }> {
  override state = { fault: null as Error | null }

  static getDerivedStateFromError(fault: Error): { fault: Error } {
    return { fault }
  }

  override render(): ReactNode {
    if (!this.state.fault) return this.props.children
    return (
      <Stack role="alert" align="center" justify="center" p="xl">
        <Text size="xl">This workspace could not be drawn</Text>
        <Text c="dimmed">{this.state.fault.message}</Text>
        <Button onClick={() => this.setState({ fault: null })}>Try again</Button>
      </Stack>
    )
  }
}
