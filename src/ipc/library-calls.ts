import { z } from 'zod'
import { STAGES } from '../core/cases/choices.ts'
import { COLLECTIONS, foundPaths, type FoundCase } from '../core/cases/found-case.ts'
import type { Library, LibraryCase } from '../core/library/library.ts'
import { engineCall } from './engine-call.ts'
import { methodFields } from './estimator-calls.ts'

const path = z.string().min(1)

const foundSweep = z.object({
  stage: z.enum(STAGES),
  path,
  landmarks: path.nullable(),
  registrations: z.array(z.object({ name: z.string(), path })).readonly(),
})

const found: z.ZodType<FoundCase, FoundCase> = z.object({
  id: z.string(),
  patient: z.string(),
  collection: z.enum(COLLECTIONS),
  mris: z
    .array(z.object({ contrast: z.string().nullable(), path }))
    .min(1)
    .readonly(),
  sweeps: z.array(foundSweep).min(1).readonly(),
  notes: z.array(z.string()).readonly(),
})

export const libraryCalls = {
  listLibrary: engineCall<Library>()({ request: path, paths: (root) => [root] }),
  checkCase: engineCall<LibraryCase>()({ request: found, paths: foundPaths }),
  assessCase: engineCall<LibraryCase>()({
    request: z.object({ found, ...methodFields }),
    paths: ({ found, model }) => [...foundPaths(found), model],
  }),
  /** A data URL. */
  sweepThumbnail: engineCall<string>()({ request: path, paths: (us) => [us] }),
  exportCohort: engineCall<void>()({
    request: z.object({ root: path, path, format: z.enum(['csv', 'html']), includeIdentifiers: z.boolean() }),
    paths: ({ root, path }) => [root, path],
  }),
}
