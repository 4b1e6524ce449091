import { Button, Group, Modal, Stack, TextInput } from '@mantine/core'
import { useState, type ReactNode } from 'react'
import type { Exclusion } from '../../core/curation/dataset.ts'
import { Note } from '../shell/Section.tsx'
import { resumeDataset, useDatasets } from './dataset-store.ts'

type Target = Omit<Exclusion, 'reason'>

export const exclusionInWords = (target: Target): string =>
  target.landmark === null ? target.case : `${target.case}, landmark ${target.landmark}`

const close = (): void => useDatasets.setState({ excluding: null })

function ReasonForm({ target }: { target: Target }): ReactNode {
  const [reason, setReason] = useState('')
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault()
        close()
        resumeDataset({ exclude: [{ ...target, reason }] })
      }}
    >
      <Stack>
        <TextInput
          data-autofocus
          label="Reason"
          maxLength={300}
          value={reason}
          onChange={({ target }) => setReason(target.value)}
        />
        <Note>
          {target.landmark === null
            ? 'Its patches are removed and the patients are split again.'
            : 'The case is registered and cut again without it.'}{' '}
          The reason is kept in the data set, and you can include it again later.
        </Note>
        <Group justify="end">
          <Button variant="default" onClick={close}>
            Cancel
          </Button>
          <Button type="submit" disabled={!reason.trim()}>
            Exclude
          </Button>
        </Group>
      </Stack>
    </form>
  )
}

export function ExcludeDialog(): ReactNode {
  const target = useDatasets((state) => state.excluding)
  return (
    <Modal
      opened={target !== null}
      onClose={close}
      title={target && `Exclude ${exclusionInWords(target)}`}
      transitionProps={{ exitDuration: 0 }}
    >
      {target && <ReasonForm target={target} />}
    </Modal>
  )
}
