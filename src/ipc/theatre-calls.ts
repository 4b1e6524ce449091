import { z } from 'zod'
import { STAGES } from '../core/cases/choices.ts'
import { profileSchema, type Profile } from '../core/live/profile.ts'
import type { LiveEvent } from '../core/live/state.ts'
import { engineCall } from './engine-call.ts'

const path = z.string().min(1)
const settings = z.object({ toleranceMm: z.number().positive(), stage: z.enum(STAGES), againstFirst: z.boolean() })

const source = z.discriminatedUnion('kind', [
  z.object({
    kind: z.literal('live'),
    profile: profileSchema,
    out: path,
    mri: path.optional(),
    watch: path.optional(),
  }),
  z.object({ kind: z.literal('replay'), folder: path }),
  z.object({ kind: z.literal('simulation') }),
])
export type TheatreSource = z.output<typeof source>

export const theatreCalls = {
  /** Runs until it is cancelled, or `endTheatre` is called. */
  runTheatre: engineCall<void, LiveEvent>()({
    request: z.object({ source, settings }),
    paths: ({ source: from }) =>
      from.kind === 'live' ? [from.out, from.mri, from.watch] : from.kind === 'replay' ? [from.folder] : [],
  }),
  /** Returns once everything is saved. */
  endTheatre: engineCall<void>()({ request: z.undefined(), paths: () => [] }),
  configureTheatre: engineCall<void>()({ request: settings, paths: () => [] }),
  sendCorrection: engineCall<void>()({ request: z.undefined(), paths: () => [] }),
  /** Without a path, the profile that was used last. */
  readProfile: engineCall<Profile>()({ request: path.optional(), paths: (file) => [file] }),
  writeProfile: engineCall<void>()({ request: z.object({ path, profile: profileSchema }), paths: (it) => [it.path] }),
}
