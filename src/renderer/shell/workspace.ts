import type { Icon } from '@tabler/icons-react'
import type { ComponentType } from 'react'
import { create } from 'zustand'

/** Only the workspace in front is mounted, so whatever must outlive a switch belongs in a store. */
export interface Workspace {
  readonly id: string
  readonly label: string
  readonly Icon: Icon
  readonly View: ComponentType
}

export const useActiveWorkspace = create(() => ({ id: 'review' }))

export function showWorkspace(id: string): void {
  useActiveWorkspace.setState({ id })
}
