import type { Rank, Tensor, Tensor4D, Tensor5D } from '@tensorflow/tfjs-core'
import { LAYER_NORM_EPSILON, type NumericTensor, type Ops } from '../../core/networks/network.ts'
import type { TensorFlow } from './load-tensorflow.ts'

export const toTensorFlow = (tf: TensorFlow, { shape, values }: NumericTensor): Tensor => tf.tensor(values, [...shape])
export const fromTensorFlow = (tensor: Tensor): NumericTensor => ({
  shape: tensor.shape,
  values: tensor.dataSync<'float32'>(),
})

// The gradients of GELU and LayerNorm are written out, since those derived step by step take twice the passes over memory.
function gelu(tf: TensorFlow, x: Tensor): Tensor {
  return tf.customGrad((_, save) => {
    const below = tf.add(tf.mul(tf.erf(tf.mul(x, Math.SQRT1_2)), 0.5), 0.5)
    ;(save as (kept: Tensor[]) => void)([x, below])
    return {
      value: tf.mul(x, below),
      gradFunc: (upstream: Tensor, [input, share]: Tensor[]) => {
        const density = tf.exp(tf.sub(tf.mul(tf.square(input), -0.5), Math.log(2 * Math.PI) / 2))
        return tf.mul(upstream, tf.add(share, tf.mul(input, density)))
      },
    }
  })(x)
}

function standardise(tf: TensorFlow, x: Tensor): Tensor {
  const mean = (of: Tensor): Tensor => tf.mean(of, -1, true)
  return tf.customGrad((_, save) => {
    const centred = tf.sub(x, mean(x))
    const reciprocal = tf.rsqrt(tf.add(mean(tf.square(centred)), LAYER_NORM_EPSILON))
    const value = tf.mul(centred, reciprocal)
    ;(save as (kept: Tensor[]) => void)([value, reciprocal])
    return {
      value,
      gradFunc: (upstream: Tensor, [unit, scale]: Tensor[]) =>
        tf.mul(tf.sub(tf.sub(upstream, mean(upstream)), tf.mul(unit, mean(tf.mul(upstream, unit)))), scale),
    }
  })(x)
}

// On the CPU, the gradient of TensorFlow's own 3D convolution is many times slower than either of these.
function convolveSlices(tf: TensorFlow, x: Tensor5D, kernel: Tensor5D): Tensor {
  const [batch, depth, height, width, channels] = x.shape
  const size = kernel.shape[0]
  const kept = depth - size + 1
  const neighbours = Array.from({ length: size }, (_, offset) => tf.slice(x, [0, offset], [batch, kept]))
  const stacked = tf.reshape<Rank.R4>(tf.concat(neighbours, 4), [batch * kept, height, width, size * channels])
  const flat = tf.reshape<Rank.R4>(tf.transpose(kernel, [1, 2, 0, 3, 4]), [size, size, size * channels, -1])
  const slices = tf.conv2d(stacked, flat, 1, 'valid')
  return tf.reshape(slices, [batch, kept, ...slices.shape.slice(1)])
}

function convolveBlocks(tf: TensorFlow, x: Tensor5D, kernel: Tensor5D): Tensor {
  const [size, , , channels, outputs] = kernel.shape
  const [batch, depth, height, width] = x.shape.map((side, axis) => (axis === 0 ? side : Math.floor(side / size)))
  const whole = tf.slice(x, 0, [batch, depth * size, height * size, width * size])
  const blocks = tf.transpose(
    tf.reshape(whole, [batch * depth, size, height, size, width, size * channels]),
    [0, 2, 4, 1, 3, 5],
  )
  const products = tf.matMul(tf.reshape(blocks, [-1, size ** 3 * channels]), tf.reshape(kernel, [-1, outputs]))
  return tf.reshape(products, [batch, depth, height, width, outputs])
}

/** Runs each operation at once in TensorFlow. */
export function tensorFlowOps(tf: TensorFlow, parameters: Readonly<Record<string, Tensor>>): Ops<Tensor> {
  const rows = (x: Tensor, width: number): Tensor => tf.reshape(x, [-1, width])
  const matMul = (x: Tensor, matrix: Tensor): Tensor =>
    matrix.rank > 2
      ? tf.matMul(x, matrix)
      : tf.reshape(tf.matMul(rows(x, matrix.shape[0]), matrix), [...x.shape.slice(0, -1), matrix.shape[1]!])
  const depthwise = (x: Tensor, shape: Tensor4D['shape'], kernel: Tensor): Tensor =>
    tf.depthwiseConv2d(tf.reshape<Rank.R4>(x, shape), kernel as Tensor4D, 1, 'same')
  return {
    parameter: (name) => parameters[name],
    scalar: (value) => tf.scalar(value),
    add: tf.add,
    subtract: tf.sub,
    multiply: tf.mul,
    divide: tf.div,
    matMul,
    affine: (x, matrix, bias) => tf.add(matMul(x, matrix), bias),
    gelu: (x) => gelu(tf, x),
    relu: tf.relu,
    softplus: tf.softplus,
    log: tf.log,
    layerNorm: (x, gain, bias) => tf.add(tf.mul(standardise(tf, x), gain), bias),
    conv3d: (x, kernel, stride) =>
      (stride === 1 ? convolveSlices : convolveBlocks)(tf, x as Tensor5D, kernel as Tensor5D),
    depthwiseConv3d: (x, within, across) => {
      const [batch, depth, height, width, channels] = (x as Tensor5D).shape
      const slices = depthwise(x, [batch * depth, height, width, channels], within)
      return tf.reshape(depthwise(slices, [batch, depth, height * width, channels], across), x.shape)
    },
    maxPool3d: (x) => tf.maxPool3d(x as Tensor5D, 2, 2, 'valid'),
    mean: (x, axes) => tf.mean(x, [...axes], true),
    rows,
    takeRows: (matrix, indices) => tf.gather(matrix, tf.cast(indices, 'int32')),
  }
}
