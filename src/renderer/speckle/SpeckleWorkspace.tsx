import { Button, Group, Stack, Text, Title } from '@mantine/core'
import { IconFolderOpen, IconGrain, IconPlayerPlay } from '@tabler/icons-react'
import type { ReactNode } from 'react'
import { useActions } from '../shell/actions.ts'
import { useDroppedPaths } from '../shell/drop.ts'
import { RecordingView } from './RecordingView.tsx'
import { SignalDialog } from './SignalDialog.tsx'
import { OPENING_ACTIONS } from './speckle-actions.ts'
import { useSpeckle } from './speckle-store.ts'
import { askAbout, chooseRecording, openPhantom } from './speckle-work.ts'

function Welcome(): ReactNode {
  return (
    <Stack align="center" justify="center" gap="sm">
      <IconGrain size={56} stroke={1.2} />
      <Title order={2}>Speckle statistics</Title>
      <Text c="dimmed" ta="center" maw={560}>
        Maps how clustered (α) and how ordered (k) the scatterers in a tissue are, and how sure that is. It needs RF, IQ
        or a linear envelope, as MetaImage, NRRD, NIfTI, .npy or CSV.
      </Text>
      <Group mt="md">
        <Button leftSection={<IconPlayerPlay size={18} />} onClick={openPhantom}>
          Try the demo phantom
        </Button>
        <Button variant="default" leftSection={<IconFolderOpen size={18} />} onClick={chooseRecording}>
          Open a recording
        </Button>
      </Group>
    </Stack>
  )
}

export default function SpeckleWorkspace(): ReactNode {
  const open = useSpeckle((state) => state.open)
  const pending = useSpeckle((state) => state.pending)
  useActions(OPENING_ACTIONS)
  useDroppedPaths(askAbout)
  return (
    <>
      {open ? <RecordingView {...open} /> : <Welcome />}
      {pending && <SignalDialog key={pending} path={pending} />}
    </>
  )
}
