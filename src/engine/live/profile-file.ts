import { profileSchema, type Profile } from '../../core/live/profile.ts'
import { readJson } from '../files/json-file.ts'

export function readProfile(path: string): Promise<Profile> {
  return readJson(path, profileSchema, 'Correct it, or save a new profile from the window’s Theatre.')
}
