import { IconActivityHeartbeat, IconBooks, IconDatabase, IconFocus2, IconGrain } from '@tabler/icons-react'
import { lazy } from 'react'
import { ReviewWorkspace } from './review/ReviewWorkspace.tsx'
import type { Workspace } from './shell/workspace.ts'

/** In the order of the switcher. Give the others as `lazy(() => import(…))`, so that they don't slow the launch. */
export const workspaces: readonly Workspace[] = [
  { id: 'review', label: 'Review', Icon: IconFocus2, View: ReviewWorkspace },
  {
    id: 'library',
    label: 'Library',
    Icon: IconBooks,
    View: lazy(() => import('./library/LibraryWorkspace.tsx')),
  },
  {
    id: 'datasets',
    label: 'Datasets',
    Icon: IconDatabase,
    View: lazy(() => import('./datasets/DatasetsWorkspace.tsx')),
  },
  {
    id: 'theatre',
    label: 'Theatre',
    Icon: IconActivityHeartbeat,
    View: lazy(() => import('./theatre/TheatreWorkspace.tsx')),
  },
  { id: 'speckle', label: 'Speckle', Icon: IconGrain, View: lazy(() => import('./speckle/SpeckleWorkspace.tsx')) },
]
