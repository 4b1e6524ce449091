import type { Ops } from './network.ts'

export interface Widths {
  readonly from: number
  readonly to: number
}

/** `gain` scales the starting weights, which otherwise keep the variance of what passes through. */
export function dense<T>(
  ops: Ops<T>,
  name: string,
  x: T,
  { from, to, gain = 1, bias = 0 }: Widths & { gain?: number; bias?: number },
): T {
  const matrix = ops.parameter(`${name}.weight`, [from, to], { deviation: gain / Math.sqrt(from) })
  return ops.affine(x, matrix, ops.parameter(`${name}.bias`, [to], { mean: bias }), to)
}

export function convolution<T>(
  ops: Ops<T>,
  name: string,
  x: T,
  { from, to, size, stride }: Widths & { size: number; stride: number },
): T {
  const deviation = Math.sqrt(2 / (from * size ** 3))
  const kernel = ops.parameter(`${name}.weight`, [size, size, size, from, to], { deviation })
  return ops.add(ops.conv3d(x, kernel, stride), ops.parameter(`${name}.bias`, [to], {}))
}

export function depthwise<T>(ops: Ops<T>, name: string, x: T, channels: number, size: number): T {
  const within = ops.parameter(`${name}.within`, [size, size, channels, 1], { deviation: 1 / size })
  const across = ops.parameter(`${name}.across`, [size, 1, channels, 1], { deviation: 1 / Math.sqrt(size) })
  return ops.depthwiseConv3d(x, within, across, size, channels)
}

export function layerNorm<T>(ops: Ops<T>, name: string, x: T, channels: number): T {
  const gain = ops.parameter(`${name}.gain`, [channels], { mean: 1 })
  return ops.layerNorm(x, gain, ops.parameter(`${name}.bias`, [channels], {}))
}
