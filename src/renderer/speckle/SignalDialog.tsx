import { Alert, Button, Checkbox, Group, Modal, NativeSelect, Radio, Stack, TextInput } from '@mantine/core'
import { useState, type ReactNode } from 'react'
import { fileName } from '../../core/cases/guess-roles.ts'
import { SIGNALS, type Signal } from '../../core/speckle/choices.ts'
import type { Source } from '../../core/speckle/settings.ts'
import { choices } from '../shell/choices.ts'
import { useSpeckle } from './speckle-store.ts'
import { openSource } from './speckle-work.ts'

const IQ_LAYOUTS = { '': 'As the file says', samples: 'Samples alternate', lines: 'Lines alternate' }

/** No type is chosen for the user, since the values cannot show which it is. */
export function SignalDialog({ path }: { path: string }): ReactNode {
  const [stated, setStated] = useState<Partial<Source>>({})
  const [fault, setFault] = useState<string | null>(null)
  const { signal } = stated
  const state = (change: Partial<Source>): void => {
    setStated({ ...stated, ...change })
    setFault(null)
  }
  const close = (): void => useSpeckle.setState({ pending: null })
  const open = (): void => {
    if (signal)
      openSource({ ...stated, path, signal }).catch((error: Error) => setFault(error.message.replace(`${path}: `, '')))
  }
  return (
    <Modal opened onClose={close} title={fileName(path)} closeButtonProps={{ 'aria-label': 'Close' }}>
      <Stack>
        <Radio.Group
          label="What does this file hold?"
          value={signal ?? null}
          onChange={(value) => state({ signal: value as Signal })}
        >
          <Group mt="xs">
            {choices(SIGNALS).map((choice) => (
              <Radio key={choice.value} {...choice} />
            ))}
          </Group>
        </Radio.Group>
        {signal === 'iq' && (
          <NativeSelect
            label="I and Q"
            data={choices(IQ_LAYOUTS)}
            value={stated.iqLayout ?? ''}
            onChange={({ target }) => state({ iqLayout: (target.value || undefined) as Source['iqLayout'] })}
          />
        )}
        {signal === 'rf' && (
          <Checkbox
            label="Filter out strong frequencies below the echoes’ band"
            checked={stated.highPass === undefined}
            onChange={({ target }) => state({ highPass: target.checked ? undefined : 0 })}
          />
        )}
        <Checkbox
          label="Its values are linear, even if they look like B-mode"
          onChange={({ target }) => state({ linear: target.checked })}
        />
        <TextInput
          label="Axes, if depth is not the longer one"
          placeholder="lines,samples,frames"
          onChange={({ target }) => state({ axes: target.value.trim() || undefined })}
        />
        {fault && <Alert color="red">{fault}</Alert>}
        <Group justify="end">
          <Button variant="default" onClick={close}>
            Cancel
          </Button>
          <Button disabled={!signal} onClick={open}>
            Open
          </Button>
        </Group>
      </Stack>
    </Modal>
  )
}
