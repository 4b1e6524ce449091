import { Button, Progress, Stack, Text } from '@mantine/core'
import { useEffect, type ReactNode } from 'react'
import type { SessionState } from '../../core/live/state.ts'
import { useActions } from '../shell/actions.ts'
import { Banner } from './Banner.tsx'
import { Checks } from './Checks.tsx'
import { Controls } from './Controls.tsx'
import { Setup } from './Setup.tsx'
import { SidePanel } from './SidePanel.tsx'
import { THEATRE_ACTIONS, toggleFullScreen } from './theatre-actions.ts'
import { endTheatre, useTheatre } from './theatre-store.ts'
import classes from './Theatre.module.css'
import { Timeline } from './Timeline.tsx'
import { Views } from './Views.tsx'

function Preparing(): ReactNode {
  const { stage, fraction } = useTheatre(({ progress }) => progress) ?? { stage: 'Preparing the MRI', fraction: 0 }
  return (
    <Stack h="100%" align="center" justify="center">
      <Text size="lg">{stage}</Text>
      <Progress w={320} value={100 * fraction} color="steel.4" aria-label={stage} />
      <Button variant="default" onClick={endTheatre}>
        Cancel
      </Button>
    </Stack>
  )
}

function Running({ session }: { session: SessionState }): ReactNode {
  const mri = useTheatre((state) => state.mri)
  const images = useTheatre((state) => (state.checking ? null : state.images))
  useActions(THEATRE_ACTIONS)
  useEffect(
    () => () => {
      if (document.fullscreenElement) toggleFullScreen()
    },
    [],
  )
  return (
    <div className={classes.theatre}>
      <Controls />
      <Banner session={session} />
      {mri && images ? <Views {...{ mri, images, session }} /> : <Checks session={session} />}
      <SidePanel session={session} />
      <Timeline session={session} />
    </div>
  )
}

export default function TheatreWorkspace(): ReactNode {
  const isStarted = useTheatre(({ source }) => source !== null)
  const session = useTheatre((state) => state.sources && state.session)
  return !isStarted ? <Setup /> : session ? <Running session={session} /> : <Preparing />
}
