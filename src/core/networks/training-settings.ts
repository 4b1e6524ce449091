import { z } from 'zod'

export const trainingSettingsSchema = z.strictObject({
  learningRate: z.number().positive().max(1),
  /** `cosine` rises over the first twentieth of the steps, then falls to zero. */
  schedule: z.enum(['constant', 'cosine']),
  batchSize: z.int().min(1).max(4096),
  epochs: z.int().min(1),
  /** Training stops after this many epochs without a better validation loss. */
  patience: z.int().min(1),
})

export type TrainingSettings = z.infer<typeof trainingSettingsSchema>

const WARM_UP = 0.05

/** `done` is the share of all steps, this one included. */
export function learningRateAt({ learningRate, schedule }: TrainingSettings, done: number): number {
  if (schedule === 'constant') return learningRate
  return (learningRate * Math.min(1, done / WARM_UP) * (1 + Math.cos(Math.PI * done))) / 2
}
