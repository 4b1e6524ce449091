import { Button, Group, Text, Tooltip } from '@mantine/core'
import { IconAlertTriangle, IconCheck, IconDots } from '@tabler/icons-react'
import type { ReactNode } from 'react'
import { fileName } from '../../../core/cases/guess-roles.ts'
import { acceptingSources, changedSources, changeInWords } from '../../../core/work/work-sources.ts'
import classes from '../assessment/VerdictCard.module.css'
import { editWork, useCase } from '../case/case-store.ts'
import { openAgain } from '../sweeps/sweeps.ts'
import { saveNow, useSaving } from './autosave.ts'

export function whereSaved({ folder, besideData }: { folder: string; besideData: boolean }): string {
  return besideData
    ? `Saved as you go, beside the MRI, in ${fileName(folder)}.`
    : `The data’s folder is read-only, so your work is saved in ${folder}.`
}

export function SaveIndicator(): ReactNode {
  const work = useCase((open) => open.work)
  const { saved, problem } = useSaving()
  const [Icon, label] = problem
    ? [IconAlertTriangle, 'Not saved']
    : saved?.work === work
      ? [IconCheck, 'Saved']
      : [IconDots, 'Saving']
  return (
    <Tooltip label={problem ?? (saved && whereSaved(saved))} disabled={!problem && !saved} multiline maw={420}>
      <Group gap={4} miw={66} flex="none" wrap="nowrap" justify="end" c={problem ? 'yellow.2' : 'dark.1'}>
        <Icon size={14} />
        <Text size="xs">{label}</Text>
      </Group>
    </Tooltip>
  )
}

/** What keeps the work from being saved, edits from elsewhere, and the files that are no longer what it was based on. */
export function SavingNotices(): ReactNode {
  const { problem, inConflict, saved } = useSaving()
  const { work, hashes, readPaths, unrestored } = useCase((open) => open)
  const changed = changedSources(work, hashes)
  const keptCopies = changed.some(
    ({ role, path }) => ['landmark', 'transform'].includes(role) && !readPaths.includes(path),
  )
  return (
    <>
      {problem && (
        <p role="alert" className={classes.caveat} style={{ overflowWrap: 'anywhere' }}>
          <b>Your work is not being saved.</b> {problem}{' '}
          {!unrestored && (
            <Button size="compact-xs" variant="default" onClick={() => saveNow(inConflict)}>
              {inConflict ? 'Replace theirs' : 'Try again'}
            </Button>
          )}{' '}
          {inConflict && (
            <Button size="compact-xs" variant="default" onClick={openAgain}>
              Discard mine
            </Button>
          )}
        </p>
      )}
      {!problem && saved?.editedElsewhere && (
        <p role="alert" className={classes.caveat}>
          This case has been edited elsewhere too. Both sets of edits are saved, and only yours are shown.{' '}
          <Button size="compact-xs" variant="default" onClick={openAgain}>
            Show both
          </Button>
        </p>
      )}
      {changed.length > 0 && (
        <p role="alert" className={classes.caveat}>
          {[...new Set(changed.map(changeInWords))].join(' ')} Check that the landmarks, targets and corrections still
          fit. {keptCopies && 'What was read earlier is still in use: open the file again to use what it holds now. '}
          <Button
            size="compact-xs"
            variant="default"
            onClick={() => editWork((edited) => acceptingSources(edited, hashes, readPaths))}
          >
            Accept the change
          </Button>
        </p>
      )}
    </>
  )
}
