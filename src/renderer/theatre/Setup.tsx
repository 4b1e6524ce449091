import { Button, CloseButton, Group, Paper, Stack, Text, Title } from '@mantine/core'
import { useEffect, type ReactNode } from 'react'
import { profileSchema } from '../../core/live/profile.ts'
import type { MainRequest } from '../../ipc/main-calls.ts'
import { main } from '../bridge/main.ts'
import { CalibrationField } from '../estimator/EstimatorFields.tsx'
import { openLibrary } from '../library/library-store.ts'
import { attempt } from '../shell/notify.ts'
import { Note, Section } from '../shell/Section.tsx'
import { ConnectionFields } from './ConnectionFields.tsx'
import { obstacleOf, openProfile, recallProfile, saveProfile, useDraft } from './draft-store.ts'
import { RoleFields } from './RoleFields.tsx'
import classes from './Setup.module.css'
import { startTheatre, useTheatre } from './theatre-store.ts'

const choose = async (title: string, pick: MainRequest<'choosePaths'>['pick']): Promise<string | undefined> =>
  (await main.call('choosePaths', { title, pick })).at(0)

function PathRow({ field, label, empty }: { field: 'mri' | 'watch' | 'out'; label: string; empty: string }): ReactNode {
  const path = useDraft((draft) => draft[field])
  const pick = async (kind: 'file' | 'folder'): Promise<void> =>
    useDraft.setState({ [field]: (await choose(label, kind)) ?? path })
  return (
    <Group gap={10} wrap="nowrap">
      <Button
        size="xs"
        variant="default"
        w={130}
        flex="none"
        onClick={() => void pick(field === 'mri' ? 'file' : 'folder')}
      >
        {label}…
      </Button>
      {field === 'mri' && (
        <Button size="xs" variant="default" flex="none" onClick={() => void pick('folder')}>
          DICOM folder…
        </Button>
      )}
      <Text size="sm" c={path ? undefined : 'dimmed'} truncate="start" title={path}>
        <bdi>{path ?? empty}</bdi>
      </Text>
      {path && (
        <CloseButton
          size="sm"
          aria-label={`Clear: ${label}`}
          onClick={() => useDraft.setState({ [field]: undefined })}
        />
      )}
    </Group>
  )
}

async function replay(): Promise<void> {
  const folder = await choose('The folder of a saved operation', 'folder')
  if (folder) startTheatre({ kind: 'replay', folder })
}

function Aside(): ReactNode {
  const savedIn = useTheatre((state) => state.savedIn)
  return (
    <Stack gap={16}>
      {savedIn && (
        <Paper withBorder p={14}>
          <Text size="sm" mb={8} style={{ overflowWrap: 'anywhere' }}>
            The last session is saved in {savedIn}
          </Text>
          <Button
            size="xs"
            variant="default"
            onClick={() => attempt('It could not be listed', () => openLibrary(savedIn))}
          >
            Open in the library
          </Button>
        </Paper>
      )}
      <Paper withBorder>
        <Section title="Intervals">
          <CalibrationField />
        </Section>
      </Paper>
      <Paper withBorder>
        <Section title="Without hardware">
          <Note>A synthetic head, five sweeps with a growing shift and a tracked pointer, sent over OpenIGTLink.</Note>
          <Button variant="default" onClick={() => startTheatre({ kind: 'simulation' })}>
            Play a simulated operation
          </Button>
          <Button variant="default" onClick={() => void replay()}>
            Replay a saved operation…
          </Button>
        </Section>
      </Paper>
    </Stack>
  )
}

export function Setup(): ReactNode {
  useEffect(recallProfile, [])
  const draft = useDraft()
  const obstacle = obstacleOf(draft)
  return (
    <div className={classes.page}>
      <div className={classes.columns}>
        <div className={classes.heading}>
          <Title order={2} size={22}>
            A verdict for every sweep
          </Title>
          <Text c="dimmed">Set up the link to the navigation system before the operation.</Text>
        </div>
        <Paper withBorder>
          <Section title="This operation">
            <PathRow field="mri" label="MRI" empty="None yet" />
            <PathRow field="out" label="Save to" empty="Every sweep and result is saved as it comes" />
            <PathRow field="watch" label="Watch a folder" empty="For systems that only export files" />
          </Section>
          <Section title="OpenIGTLink">
            <ConnectionFields />
          </Section>
          <Section title="Roles">
            <RoleFields />
            <Note>
              Give each role its device, or its file’s name without the extension; * stands for any text. With no
              registration, sweeps must already lie in the MRI’s frame.
            </Note>
          </Section>
          <Group gap={8} p={14} wrap="nowrap">
            <Button variant="default" flex="none" onClick={openProfile}>
              Open profile…
            </Button>
            <Button
              variant="default"
              flex="none"
              disabled={!profileSchema.safeParse(draft.profile).success}
              onClick={saveProfile}
            >
              Save profile…
            </Button>
            <Text size="xs" c="dimmed" flex={1} ta="right" component="output">
              {obstacle}
            </Text>
            <Button
              flex="none"
              disabled={!!obstacle}
              onClick={() => startTheatre({ kind: 'live', ...draft, out: draft.out! })}
            >
              Start
            </Button>
          </Group>
        </Paper>
        <Aside />
      </div>
    </div>
  )
}
