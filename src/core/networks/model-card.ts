import { z } from 'zod'

export const MODEL_CARD_VERSION = 1

/** What every saved model says about itself. Each kind of model extends it with its `task`, its `network` and more. */
export const modelCardSchema = z.object({
  version: z.literal(MODEL_CARD_VERSION),
  name: z.string(),
  description: z.string(),
  /** What it was trained on, in words. */
  data: z.array(z.string()),
  credit: z.array(z.string()),
  seed: z.int(),
  command: z.string(),
  /** Each figure as measured, with the data that it was measured on. */
  accuracy: z.array(z.object({ on: z.string(), figures: z.record(z.string(), z.number().nullable()) })),
})

export type ModelCard = z.infer<typeof modelCardSchema>
