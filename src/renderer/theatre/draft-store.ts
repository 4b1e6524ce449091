import { create } from 'zustand'
import { DEFAULT_PROFILE, profileSchema, type Profile } from '../../core/live/profile.ts'
import { callEngine } from '../bridge/engine.ts'
import { main } from '../bridge/main.ts'
import { attempt, notifyDone } from '../shell/notify.ts'

interface Draft {
  /** May be unfinished while it is being edited. */
  readonly profile: Profile
  readonly mri?: string
  readonly watch?: string
  readonly out?: string
}

/** Only the profile outlives a restart: yesterday's MRI must never be today's by default. */
export const useDraft = create<Draft>(() => ({ profile: DEFAULT_PROFILE }))

const PROFILE_DIALOG = { title: 'A theatre profile', filters: [{ name: 'Profile', extensions: ['json'] }] }

export const editProfile = (changes: Partial<Profile>): void =>
  useDraft.setState(({ profile }) => ({ profile: { ...profile, ...changes } }))

/** What stands in the way of starting, in words. */
export function obstacleOf({ profile, mri, watch, out }: Draft): string | null {
  const [issue] = profileSchema.safeParse(profile).error?.issues ?? []
  if (issue?.code === 'custom') return `${issue.message}.`
  if (issue) return `Give the ${issue.path.slice(-2).join('’s ')}.`
  if (!mri && !profile.roles.mri) return 'Choose the MRI, or name the device that sends it.'
  if (profile.connection.mode === 'none' && !watch) return 'Choose a folder to watch, or a connection.'
  return out ? null : 'Choose a folder to save to.'
}

export function recallProfile(): void {
  attempt('The last profile could not be read', async () => {
    const last = await callEngine('readProfile', undefined)
    if (useDraft.getState().profile === DEFAULT_PROFILE) editProfile(last)
  })
}

export function openProfile(): void {
  attempt('The profile could not be opened', async () => {
    const [path] = await main.call('choosePaths', { ...PROFILE_DIALOG, pick: 'file' })
    if (path) editProfile(await callEngine('readProfile', path))
  })
}

export function saveProfile(): void {
  attempt('The profile was not saved', async () => {
    const path = await main.call('chooseSavePath', { ...PROFILE_DIALOG, fileName: 'theatre-profile.json' })
    if (!path) return
    await callEngine('writeProfile', { path, profile: useDraft.getState().profile })
    notifyDone(`The profile is saved as ${path}`)
  })
}
