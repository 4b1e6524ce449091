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
  const joined = (...parts: string[]): string => graph.node('Concat', parts, { axis: 0 })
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
    // Gemm takes the bias in the same pass, but only for a matrix of rows.
    affine: (x, matrix, bias, width) =>
      reshape(
        graph.node('Gemm', [graph.node('Flatten', [x], { axis: -1 }), matrix, bias]),
        joined(graph.node('Shape', [x], { end: -1 }), graph.integers([width])),
      ),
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
      // On the CPU, ONNX Runtime folds a transpose that is next to a 2D convolution into its own change of layout.
      const convolve = (planes: string, kernel: string, pads: number[]): string => {
        const inputs = [transpose(planes, [0, 3, 1, 2]), transpose(kernel, [2, 3, 0, 1])]
        return transpose(graph.node('Conv', inputs, { group: channels, pads }), [0, 2, 3, 1])
      }
      const sizes = (start: number, end: number): string => graph.node('Shape', [x], { start, end })
      const slices = reshape(x, joined(graph.integers([-1]), sizes(2, 5)))
      const inPlane = convolve(slices, within, [half, half, half, half])
      const stacks = reshape(inPlane, joined(sizes(0, 2), graph.integers([-1, channels])))
      return reshape(convolve(stacks, across, [half, 0, half, 0]), shapeOf(x))
    },
    maxPool3d: (x) =>
      channelsLast(graph.node('MaxPool', [channelsFirst(x)], { kernel_shape: [2, 2, 2], strides: [2, 2, 2] })),
    mean: (x, axes) => graph.node('ReduceMean', [x, graph.integers(axes)]),
    rows: (x, width) => reshape(x, graph.integers([-1, width])),
    takeRows: (matrix, indices) =>
      graph.node('Gather', [matrix, graph.node('Cast', [indices], { to: DataType.INT32 })]),
  }
}
