import { dense, depthwise, layerNorm } from './layers.ts'
import type { Ops } from './network.ts'

export const SPATIAL_AXES = [1, 2, 3]
/** A residual branch starts small, so that a deep stack starts near the identity. */
const BRANCH_GAIN = 0.3

export interface FocalBlock<T> {
  readonly channels: number
  /** One depth-wise convolution for each level of context. */
  readonly kernels: readonly number[]
  readonly mlpRatio: number
  /**
   * For a whole sweep: 1 where there is evidence, else 0. Context is gathered only there, and the level that averages
   * over the whole input is left out, so that nothing depends on the box around the sweep.
   */
  readonly mask?: T
}

/** Focal modulation (Yang 2022) in 3D: contexts of growing reach are gated, summed, and multiplied into each query. */
function modulate<T>(ops: Ops<T>, name: string, x: T, { channels, kernels, mask }: FocalBlock<T>): T {
  const square = { from: channels, to: channels }
  const gated = (context: T, level: number): T =>
    ops.multiply(context, dense(ops, `${name}.gate${level}`, x, { from: channels, to: 1 }))

  let context = dense(ops, `${name}.context`, x, square)
  const levels = kernels.map((size, level) => {
    const source = mask === undefined ? context : ops.multiply(context, mask)
    context = ops.gelu(depthwise(ops, `${name}.level${level}`, source, channels, size))
    return gated(context, level)
  })
  if (mask === undefined) levels.push(gated(ops.gelu(ops.mean(context, SPATIAL_AXES)), kernels.length))

  const gathered = levels.reduce((sum, level) => ops.add(sum, level))
  const modulated = ops.multiply(dense(ops, `${name}.query`, x, square), dense(ops, `${name}.mix`, gathered, square))
  return dense(ops, `${name}.project`, modulated, { ...square, gain: BRANCH_GAIN })
}

export function focalBlock<T>(ops: Ops<T>, name: string, input: T, block: FocalBlock<T>): T {
  const { channels } = block
  const wide = channels * block.mlpRatio
  const x = ops.add(input, modulate(ops, name, layerNorm(ops, `${name}.norm1`, input, channels), block))
  const normalised = layerNorm(ops, `${name}.norm2`, x, channels)
  const hidden = ops.gelu(dense(ops, `${name}.widen`, normalised, { from: channels, to: wide }))
  return ops.add(x, dense(ops, `${name}.narrow`, hidden, { from: wide, to: channels, gain: BRANCH_GAIN }))
}
