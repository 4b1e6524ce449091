import { Checkbox, NativeSelect, TextInput } from '@mantine/core'
import type { ReactNode } from 'react'
import { ROLE_WORDS, type Role } from '../../core/live/profile.ts'
import { choices } from '../shell/choices.ts'
import { editProfile, useDraft } from './draft-store.ts'
import classes from './Setup.module.css'

type Field = 'direction' | 'frame' | 'space'
type Entry = Partial<Record<'device' | Field, string>>

const SPACE = { ras: 'RAS', lps: 'LPS' }
const FRAMES = { patient: 'Patient’s frame', tracker: 'Tracker’s frame' }

/** What is to be said of each role. A direction has no default, since a wrong guess would look like an error of navigation. */
const FIELDS: Record<Role, Partial<Record<Field, Record<string, string>>>> = {
  mri: {},
  sweep: { frame: FRAMES },
  registration: { direction: { 'us-to-mri': 'Patient to MRI', 'mri-to-us': 'MRI to patient' }, space: SPACE },
  reference: {
    direction: { 'reference-to-tracker': 'Reference to tracker', 'tracker-to-reference': 'Tracker to reference' },
    space: SPACE,
  },
  tool: {
    direction: { 'tool-to-frame': 'Tool to its frame', 'frame-to-tool': 'Frame to tool' },
    frame: { ...FRAMES, mri: 'MRI’s frame' },
    space: SPACE,
  },
  targets: { space: SPACE },
}

function RoleRow({ role }: { role: Role }): ReactNode {
  const roles = useDraft(({ profile }) => profile.roles)
  const entry: Entry | undefined = roles[role]
  const set = (changed?: Entry): void => editProfile({ roles: { ...roles, [role]: changed } })
  const name = ROLE_WORDS[role]
  const blank = { device: '', ...(FIELDS[role].frame && { frame: 'patient' }) }
  return (
    <div className={classes.role}>
      <Checkbox
        size="xs"
        label={name}
        checked={!!entry}
        disabled={role === 'sweep'}
        styles={{ label: { color: 'inherit' } }}
        onChange={({ target }) => set(target.checked ? blank : undefined)}
      />
      {entry && (
        <TextInput
          size="xs"
          aria-label={`${name}: device`}
          placeholder="Device name"
          value={entry.device}
          onChange={({ target }) => set({ ...entry, device: target.value })}
        />
      )}
      {entry &&
        (Object.entries(FIELDS[role]) as [Field, Record<string, string>][]).map(([field, labels]) => (
          <NativeSelect
            key={field}
            size="xs"
            style={{ gridArea: field }}
            aria-label={`${name}: ${field}`}
            data={[
              ...(field === 'direction' ? [{ value: '', label: 'Direction…', disabled: true }] : []),
              ...choices(labels),
            ]}
            value={entry[field] ?? (field === 'space' ? 'ras' : '')}
            onChange={({ target }) => set({ ...entry, [field]: target.value })}
          />
        ))}
    </div>
  )
}

export function RoleFields(): ReactNode {
  return (Object.keys(ROLE_WORDS) as Role[]).map((role) => <RoleRow key={role} role={role} />)
}
