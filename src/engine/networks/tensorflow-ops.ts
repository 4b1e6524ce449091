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

/** Runs each operation at once in TensorFlow. */
export function tensorFlowOps(tf: TensorFlow, parameters: Readonly<Record<string, Tensor>>): Ops<Tensor> {
  const rows = (x: Tensor, width: number): Tensor => tf.reshape(x, [-1, width])
  const depthwise = (x: Tensor, shape: Tensor4D['shape'], kernel: Tensor): Tensor =>
    tf.depthwiseConv2d(tf.reshape<Rank.R4>(x, shape), kernel as Tensor4D, 1, 'same')
  return {
    parameter: (name) => parameters[name],
    scalar: (value) => tf.scalar(value),
    add: tf.add,
    subtract: tf.sub,
    multiply: tf.mul,
    divide: tf.div,
    matMul: (x, matrix) =>
      matrix.rank > 2
        ? tf.matMul(x, matrix)
        : tf.reshape(tf.matMul(rows(x, matrix.shape[0]), matrix), [...x.shape.slice(0, -1), matrix.shape[1]!]),
    gelu: (x) => gelu(tf, x),
    relu: tf.relu,
    softplus: tf.softplus,
    log: tf.log,
    layerNorm: (x, gain, bias) => tf.add(tf.mul(standardise(tf, x), gain), bias),
    conv3d: (x, kernel, stride) => tf.conv3d(x as Tensor5D, kernel as Tensor5D, stride, 'valid'),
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
