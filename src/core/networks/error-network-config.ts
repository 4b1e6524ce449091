import { z } from 'zod'

const width = z.int().min(1).max(1024)
/** The hidden layers of the MLP that regresses the error, each followed by Monte Carlo dropout at its rate. */
const head = z
  .array(z.strictObject({ width, dropout: z.number().min(0).max(0.9) }))
  .min(1)
  .max(4)
const focal = {
  blocks: z.int().min(1).max(8),
  kernels: z
    .array(z.literal([3, 5, 7]))
    .min(1)
    .max(4),
  mlpRatio: z.int().min(1).max(8),
  head,
}

export const errorNetworkSchema = z.discriminatedUnion('architecture', [
  /** The paper's network, on pairs of raw patches. Each entry of `channels` is a stage at half the last one's size. */
  z.strictObject({
    architecture: z.literal('focal-patches'),
    stemStride: z.int().min(1).max(4),
    channels: z.array(width).min(1).max(4),
    ...focal,
  }),
  /** The paper's baseline. Each entry of `channels` is two convolutions and a pooling. */
  z.strictObject({ architecture: z.literal('baseline-cnn'), channels: z.array(width).min(1).max(2), head }),
  /** The same blocks and head, run over a whole sweep's matching scores at once. */
  z.strictObject({ architecture: z.literal('focal-scores'), channels: width, ...focal }),
])

export type ErrorNetworkConfig = z.infer<typeof errorNetworkSchema>
export type ConfigOf<Name> = Extract<ErrorNetworkConfig, { architecture: Name }>
