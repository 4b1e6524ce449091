import { seededRandom } from '../numeric/random.ts'

/** Numbers in row-major order. Images are [batch, depth, height, width, channel]. */
export interface NumericTensor {
  readonly shape: readonly number[]
  readonly values: Float32Array
}

export type Tensors = Readonly<Record<string, NumericTensor>>

/** The normal distribution that a parameter starts from. Both are zero unless given. */
export interface Initial {
  readonly mean?: number
  readonly deviation?: number
}

/** All that a network may do. Arithmetic broadcasts as NumPy's does. */
export interface Ops<T> {
  /** A learnt tensor. The same name gives the same tensor. */
  parameter: (name: string, shape: readonly number[], initial: Initial) => T
  scalar: (value: number) => T
  add: (a: T, b: T) => T
  subtract: (a: T, b: T) => T
  multiply: (a: T, b: T) => T
  divide: (a: T, b: T) => T
  /** Applies one matrix, or a stack of them, to the last axis. */
  matMul: (x: T, matrix: T) => T
  /** The same with one matrix, of `width` columns, and then a bias. */
  affine: (x: T, matrix: T, bias: T, width: number) => T
  gelu: (x: T) => T
  relu: (x: T) => T
  softplus: (x: T) => T
  log: (x: T) => T
  /** Over the last axis. */
  layerNorm: (x: T, gain: T, bias: T) => T
  /** Without padding. The kernel is [size, size, size, input, output], and the stride is 1 or that size. */
  conv3d: (x: T, kernel: T, stride: number) => T
  /**
   * Each channel on its own, padded with zeros to keep its size. Neither runtime has this on a GPU, so it is a
   * convolution within each slice, by [size, size, channel, 1], and then one across the slices, by [size, 1, channel, 1].
   */
  depthwiseConv3d: (x: T, within: T, across: T, size: number, channels: number) => T
  /** Over blocks of 2³. */
  maxPool3d: (x: T) => T
  /** The axes stay, with size 1. */
  mean: (x: T, axes: readonly number[]) => T
  /** The same numbers as a matrix. */
  rows: (x: T, width: number) => T
  takeRows: (matrix: T, indices: T) => T
}

export const LAYER_NORM_EPSILON = 1e-5

/** By name. A word stands for a size that may vary. */
type Shapes = Readonly<Record<string, readonly (number | string)[]>>

/** Written once, and interpreted by each runtime. Randomness, such as a dropout mask, is an input like any other. */
export interface Network {
  readonly inputs: Shapes
  readonly outputs: Shapes
  readonly forward: <T>(ops: Ops<T>, inputs: Readonly<Record<string, T>>) => Record<string, T>
}

export const elementCount = (shape: readonly number[]): number => shape.reduce((product, size) => product * size, 1)

export function filledTensor(shape: readonly number[], value: (index: number) => number): NumericTensor {
  return { shape, values: new Float32Array(elementCount(shape)).map((_, index) => value(index)) }
}

export function mapValues<From, To>(
  record: Readonly<Record<string, From>>,
  convert: (value: From, name: string) => To,
): Record<string, To> {
  return Object.fromEntries(Object.entries(record).map(([name, value]) => [name, convert(value, name)]))
}

/** Found by a dry run, in which every other operation does nothing. */
export function parametersOf(network: Network): Record<string, Initial & { shape: readonly number[] }> {
  const found: ReturnType<typeof parametersOf> = {}
  const parameter: Ops<null>['parameter'] = (name, shape, initial) => {
    found[name] = { shape, ...initial }
    return null
  }
  const ops = new Proxy({} as Ops<null>, { get: (_, name) => (name === 'parameter' ? parameter : () => null) })
  network.forward(
    ops,
    mapValues(network.inputs, () => null),
  )
  return found
}

export function initialWeights(network: Network, seed: number): Tensors {
  return mapValues(parametersOf(network), ({ shape, mean = 0, deviation = 0 }, name) => {
    const random = seededRandom(seed, 'weights', name)
    return filledTensor(shape, () => mean + deviation * random.normal())
  })
}

export function parameterCount(weights: Tensors): number {
  return Object.values(weights).reduce((sum, { values }) => sum + values.length, 0)
}
