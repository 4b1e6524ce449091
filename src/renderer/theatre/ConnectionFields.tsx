import { Group, SegmentedControl, TagsInput, TextInput } from '@mantine/core'
import type { ReactNode } from 'react'
import { DEFAULT_PORT, LOOPBACK, type Connection } from '../../core/live/profile.ts'
import { choices } from '../shell/choices.ts'
import { NumberField } from '../shell/fields.tsx'
import { editProfile, useDraft } from './draft-store.ts'

const MODES = { listen: 'Listen', connect: 'Connect', none: 'Folder only' }
const ADDRESS = { host: LOOPBACK, port: DEFAULT_PORT }
const FRESH: Record<Connection['mode'], Connection> = {
  listen: { mode: 'listen', ...ADDRESS, allow: [] },
  connect: { mode: 'connect', ...ADDRESS },
  none: { mode: 'none' },
}

const set = (connection: Connection): void => editProfile({ connection })

export function ConnectionFields(): ReactNode {
  const connection = useDraft(({ profile }) => profile.connection)
  return (
    <Group gap={8} align="end" wrap="nowrap">
      <SegmentedControl
        aria-label="OpenIGTLink"
        flex="none"
        data={choices(MODES)}
        value={connection.mode}
        onChange={(mode) => set(FRESH[mode])}
      />
      {connection.mode !== 'none' && (
        <>
          <TextInput
            size="xs"
            w={140}
            label={connection.mode === 'listen' ? 'On address' : 'To host'}
            value={connection.host}
            onChange={({ target }) => set({ ...connection, host: target.value })}
          />
          <NumberField
            label="Port"
            w={80}
            {...{ min: 0, max: 65535, allowDecimal: false, hideControls: true }}
            value={connection.port}
            onChange={(port) => set({ ...connection, port })}
          />
        </>
      )}
      {connection.mode === 'listen' && (
        <TagsInput
          size="xs"
          flex={1}
          label="Allowed peers"
          placeholder={connection.allow.length > 0 ? '' : 'Only this computer'}
          splitChars={[',', ' ']}
          value={connection.allow}
          onChange={(allow) => set({ ...connection, allow })}
        />
      )}
    </Group>
  )
}
