import { TensorProto_DataType as DataType } from 'onnx-buf'
import { LAYER_NORM_EPSILON, type Ops, type Tensors } from '../../core/networks/network.ts'
import type { OnnxGraph } from './onnx-graph.ts'

/** Writes each operation into a graph. ONNX convolves with the channels first, so those operations transpose around it. */
export function onnxOps(graph: OnnxGraph, weights: Tensors): Ops<string> {
  const plain =
    (opType: string) =>
    (...inputs: string[]): string =>
      graph.node(opType, inputs)
  const reshape = plain('Reshape')
  const shapeOf = plain('Shape')
  const transpose = (x: string, perm: number[]): string => graph.node('Transpose', [x], { perm })
  const channelsFirst = (x: string): string => transpose(x, [0, 4, 1, 2, 3])
  const channelsLast = (x: string): string => transpose(x, [0, 2, 3, 4, 1])
  return {
    parameter: (name) => graph.floats(name, weights[name]),
    scalar: (value) => graph.floats(`scalar_${value}`, { shape: [], values: Float32Array.of(value) }),
    add: plain('Add'),
    subtract: plain('Sub'),
    multiply: plain('Mul'),
    divide: plain('Div'),
    matMul: plain('MatMul'),
    gelu: plain('Gelu'),
    relu: plain('Relu'),
    softplus: plain('Softplus'),
    log: plain('Log'),
    layerNorm: (x, gain, bias) => graph.node('LayerNormalization', [x, gain, bias], { epsilon: LAYER_NORM_EPSILON }),
    conv3d: (x, kernel, stride) => {
      const inputs = [channelsFirst(x), transpose(kernel, [4, 3, 0, 1, 2])]
      return channelsLast(graph.node('Conv', inputs, { strides: [stride, stride, stride] }))
    },
    depthwiseConv3d: (x, within, across, size, channels) => {
      const half = (size - 1) / 2
      const convolve = (volume: string, planes: string, kernel: string, pads: number[]): string => {
        const inputs = [reshape(volume, planes), transpose(kernel, [2, 3, 0, 1])]
        return reshape(graph.node('Conv', inputs, { group: channels, pads }), shapeOf(volume))
      }
      const sliceSize = graph.node('Shape', [x], { start: 2, end: 4 })
      const slices = graph.node('Concat', [graph.integers([-1, channels]), sliceSize], { axis: 0 })
      const inPlane = convolve(transpose(x, [0, 1, 4, 2, 3]), slices, within, [half, half, half, half])
      const stacks = graph.integers([0, 0, 0, -1])
      return channelsLast(convolve(transpose(inPlane, [0, 2, 1, 3, 4]), stacks, across, [half, 0, half, 0]))
    },
    maxPool3d: (x) =>
      channelsLast(graph.node('MaxPool', [channelsFirst(x)], { kernel_shape: [2, 2, 2], strides: [2, 2, 2] })),
    mean: (x, axes) => graph.node('ReduceMean', [x, graph.integers(axes)]),
    rows: (x, width) => reshape(x, graph.integers([-1, width])),
    takeRows: (matrix, indices) =>
      graph.node('Gather', [matrix, graph.node('Cast', [indices], { to: DataType.INT32 })]),
  }
}
