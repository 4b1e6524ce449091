import { z } from 'zod'
import { calibrationSchema } from '../evaluation/calibration.ts'
import { modelCardSchema } from './model-card.ts'
import { trainingRecipeSchema } from './recipe.ts'

export const errorCardSchema = modelCardSchema.extend({
  task: z.literal('registration-error'),
  recipe: trainingRecipeSchema,
  /** The real patients that it was trained or validated on. Its accuracy on them says little. */
  patients: z.array(z.string()),
  /** It was trained on few errors larger than this. */
  rangeMm: z.number().positive(),
  calibration: calibrationSchema,
})

export type ErrorCard = z.infer<typeof errorCardSchema>
