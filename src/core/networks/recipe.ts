import { z } from 'zod'
import { errorNetworkSchema } from './error-network-config.ts'
import { trainingSettingsSchema } from './training-settings.ts'

const count = z.int().min(1).max(10_000)

/** How `focal-scores` gets its examples. It needs whole sweeps, so it misregisters each case itself. */
const sweepSettingsSchema = z.strictObject({
  misregistrationsPerCase: count,
  /** Made from each brain of `--brains`. They fill half of each batch, and the last fifth of the brains validates. */
  patientsPerBrain: count,
  misregistrationsPerPatient: count,
  maxShiftMm: z.number().positive().max(9),
  maxRotationDegrees: z.number().min(0).max(20),
  /** Of a control point, along each axis. The tissue moves about a third as far. */
  maxBendingMm: z.number().positive().max(30),
  cropCells: z.int().min(2).max(32),
  stepsPerEpoch: count,
})

export const trainingRecipeSchema = z
  .strictObject({
    version: z.literal(1),
    name: z.string().min(1),
    description: z.string(),
    network: errorNetworkSchema,
    training: trainingSettingsSchema,
    /** For the networks that take raw patches. */
    augmentation: z.strictObject({ noise: z.number().min(0).max(2), flips: z.boolean() }).optional(),
    sweeps: sweepSettingsSchema.optional(),
  })
  .refine(({ network, sweeps }) => (network.architecture === 'focal-scores') === Boolean(sweeps), {
    path: ['sweeps'],
    error: 'It goes with the architecture focal-scores, and only with that',
  })

export type TrainingRecipe = z.infer<typeof trainingRecipeSchema>
export type SweepSettings = z.infer<typeof sweepSettingsSchema>
