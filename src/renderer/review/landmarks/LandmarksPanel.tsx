import { Button, Group, Stack } from '@mantine/core'
import { IconCircle, IconDiamonds, IconEyeOff, IconLock, IconTrash } from '@tabler/icons-react'
import type { ReactNode } from 'react'
import { NameField } from '../../shell/fields.tsx'
import { IconButton } from '../../shell/IconButton.tsx'
import { Note, Section } from '../../shell/Section.tsx'
import { sweepOf, useCase } from '../case/case-store.ts'
import { chooseAddition } from '../case/open-paths.ts'
import { MODEL_NAMES, usePreview } from '../correction/preview-store.ts'
import { exportLandmarks } from '../exports.ts'
import classes from '../Review.module.css'
import { pickTool } from '../views/tools.ts'
import { changeLandmark, deleteSelected, goToLandmark, toggleSelected, useLandmarkEditor } from './landmark-editor.ts'
import { LandmarkTable } from './LandmarkTable.tsx'

function SelectedPair(): ReactNode {
  const selectedId = useLandmarkEditor((editor) => editor.selectedId)
  const pair = useCase((open) => sweepOf(open).landmarks.find(({ id }) => id === selectedId))
  if (!pair) return null
  return (
    <Group className={classes.pinned} gap={2} wrap="nowrap" component="section" aria-label="Selected landmark">
      <NameField
        key={pair.id}
        label="Landmark name"
        name={pair.label}
        onRename={(label) => changeLandmark(pair.id, { label })}
      />
      <IconButton Icon={IconCircle} label="Go to its ultrasound point" onClick={() => goToLandmark(pair, 'us')} />
      <IconButton Icon={IconDiamonds} label="Go to its MRI point" onClick={() => goToLandmark(pair, 'mri')} />
      <IconButton
        Icon={IconLock}
        label="Lock"
        chord="Shift+L"
        pressed={pair.locked}
        onClick={() => toggleSelected('locked')}
      />
      <IconButton
        Icon={IconEyeOff}
        label="Ignore"
        chord="I"
        pressed={pair.ignored}
        onClick={() => toggleSelected('ignored')}
      />
      <IconButton
        Icon={IconTrash}
        label="Delete the pair"
        chord="Delete"
        disabled={pair.locked}
        onClick={deleteSelected}
      />
    </Group>
  )
}

export function LandmarksPanel(): ReactNode {
  const count = useCase((open) => sweepOf(open).landmarks.length)
  const model = usePreview((state) => state.model)
  return (
    <Stack gap={0} mih="100%" justify="space-between">
      <Section title={count === 1 ? '1 pair' : `${count} pairs`}>
        <Group gap={6} grow>
          <Button size="xs" onClick={() => pickTool('landmark')}>
            Place pairs
          </Button>
          <Button size="xs" variant="default" onClick={() => chooseAddition('landmarks')}>
            Import…
          </Button>
          <Button size="xs" variant="default" disabled={count === 0} onClick={exportLandmarks}>
            Export…
          </Button>
        </Group>
        {count > 0 && <LandmarkTable />}
        <Note>
          {count > 0
            ? `“Left out” is how far the ${MODEL_NAMES[model]} fit to all the other pairs misses this one.`
            : 'Mark the same feature in both images to measure the error there. Landmarks never change the estimate, so they are its independent check.'}
        </Note>
      </Section>
      <SelectedPair />
    </Stack>
  )
}
