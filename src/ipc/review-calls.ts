import { z } from 'zod'
import { CaseFiles, inputPaths } from '../core/cases/case-files.ts'
import type { FoundCases } from '../core/cases/found-case.ts'
import type { FileRoles } from '../core/cases/guess-roles.ts'
import type { LoadedCase } from '../core/cases/loaded-case.ts'
import type { Hashes } from '../core/work/work-sources.ts'
import { transformSchema, vec3Schema } from '../core/geometry/transform-schema.ts'
import type { Volume } from '../core/geometry/volume.ts'
import { engineCall } from './engine-call.ts'

const path = z.string().min(1)

/** Calls name the images by their files, so that a new engine can carry on where a crashed one stopped. */
const registered = { files: CaseFiles, usToMri: transformSchema }

export type Identified = ({ kind: 'cases' } & FoundCases) | { kind: 'files'; roles: FileRoles; sure: boolean }

export const reviewCalls = {
  identifyPaths: engineCall<Identified>()({ request: z.array(path).min(1), paths: (paths) => paths }),
  writeDemo: engineCall<CaseFiles>()({ request: z.undefined(), paths: () => [] }),
  loadCase: engineCall<LoadedCase>()({ request: CaseFiles, paths: inputPaths }),
  /** Landmarks or a transform for images that the window already has. */
  loadAdditions: engineCall<Omit<LoadedCase, 'mri' | 'us'>>()({ request: CaseFiles, paths: inputPaths }),
  loadMask: engineCall<Volume>()({ request: path, paths: (mask) => [mask] }),
  hashFiles: engineCall<Hashes>()({ request: z.array(path), paths: (paths) => paths }),
  writeRegistration: engineCall<void>()({
    request: z.object({
      ...registered,
      sources: z.array(z.string()),
      transform: path.optional(),
      mri: path.optional(),
      ownCorrection: z.boolean(),
    }),
    paths: ({ files, transform, mri }) => [...inputPaths(files), transform, mri],
  }),
  writeLandmarks: engineCall<void>()({
    request: z.object({
      path,
      sources: z.array(z.string()),
      pairs: z.array(z.object({ label: z.string(), mri: vec3Schema, us: vec3Schema })),
    }),
    paths: (request) => [request.path],
  }),
}
