import { z } from 'zod'
import { modelCardSchema } from '../../networks/model-card.ts'
import type { Tensors } from '../../networks/network.ts'
import { trainingSettingsSchema } from '../../networks/training-settings.ts'
import { FEATURES } from '../statistics/features.ts'

const networkSchema = z.strictObject({ hidden: z.array(z.int().min(4).max(512).multipleOf(4)).min(1).max(8) })
const perFeature = <T extends z.ZodType>(item: T): z.ZodArray<T> => z.array(item).length(FEATURES.length)

export const speckleRecipeSchema = z.strictObject({
  version: z.literal(1),
  task: z.literal('speckle'),
  name: z.string(),
  description: z.string(),
  /** How many are simulated to train on. */
  tissues: z.int().min(200).max(2_000_000),
  /** For each point of the paper's grid, when the finished model is measured. */
  testSets: z.int().min(1).max(100),
  network: networkSchema,
  training: trainingSettingsSchema,
})

export const speckleCardSchema = modelCardSchema.extend({
  task: z.literal('speckle'),
  network: networkSchema,
  training: trainingSettingsSchema,
  whitening: z.object({ mean: perFeature(z.number()), matrix: perFeature(perFeature(z.number())) }),
})

export type SpeckleRecipe = z.infer<typeof speckleRecipeSchema>
export type SpeckleCard = z.infer<typeof speckleCardSchema>

export interface SpeckleModel {
  readonly card: Pick<SpeckleCard, 'name' | 'network' | 'whitening'>
  readonly weights: Tensors
}
