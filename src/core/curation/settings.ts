import { z } from 'zod'
import { STAGES } from '../cases/choices.ts'
import { PROTOCOLS, SAMPLINGS, SPLIT_SCHEMES } from './choices.ts'

const count = (most: number): z.ZodNumber => z.number().int().min(1).max(most)

/** Everything that decides a data set besides its cases. The defaults are the published protocol's. */
export const curationSettingsSchema = z.object({
  seed: z.number().int().nonnegative().default(0),
  /** Which sweeps to use. */
  stages: z.array(z.enum(STAGES)).min(1).default(['before']),
  /** Used wherever a case has it, in place of its preferred MRI. */
  contrast: z.string().nullable().default(null),
  spacingMm: z.number().min(0.2).max(4).default(0.5),
  patchVoxels: count(65)
    .refine((voxels) => voxels % 2 === 1, 'It must be odd')
    .default(33),
  protocols: z.array(z.enum(PROTOCOLS)).min(1).default(['bspline']),
  /** For each case and protocol. */
  deformations: count(1000).default(10),
  /** `bspline`: along the longest side, and for each coefficient along each axis. */
  maxControlPoints: count(40).min(4).default(20),
  maxDisplacementMm: z.number().positive().max(100).default(30),
  allowFolding: z.boolean().default(false),
  /** `shift`: lengths are uniform up to this. */
  maxShiftMm: z.number().positive().max(100).default(6),
  samplings: z.array(z.enum(SAMPLINGS)).min(1).default(['landmarks']),
  /** `shifted`: how far a patch may lie from its landmark. */
  maxOffsetVoxels: count(50).default(10),
  /** `sweep`: for each deformation. */
  sweepPatches: count(1000).default(16),
  split: z.enum(SPLIT_SCHEMES).default('60/20/20'),
})

export type CurationSettings = z.infer<typeof curationSettingsSchema>
export const DEFAULT_CURATION: CurationSettings = curationSettingsSchema.parse({})
