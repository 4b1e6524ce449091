import { create, fromBinary, toBinary, type MessageInitShape } from '@bufbuild/protobuf'
import { ModelProtoSchema, TensorProto_DataType as DataType, type ValueInfoProtoSchema } from 'onnx-buf'
import manifest from '#package' with { type: 'json' }
import { mapValues, type Network, type Tensors } from '../../core/networks/network.ts'
import { OnnxGraph } from './onnx-graph.ts'
import { onnxOps } from './onnx-ops.ts'

/** The first operator set with GELU, and the file version that goes with it. */
const [OPSET, IR_VERSION] = [20n, 9n]
const CARD_KEY = 'shiftscope.card'

/** A network with its weights, ready for either runtime. */
export interface Model {
  readonly network: Network
  readonly weights: Tensors
}

function floatValue(name: string, shape: readonly (number | string)[]): MessageInitShape<typeof ValueInfoProtoSchema> {
  const dim = shape.map((size) => ({
    value:
      typeof size === 'number'
        ? { case: 'dimValue' as const, value: BigInt(size) }
        : { case: 'dimParam' as const, value: size },
  }))
  return { name, type: { value: { case: 'tensorType', value: { elemType: DataType.FLOAT, shape: { dim } } } } }
}

export function encodeOnnx({ network, weights }: Model, card?: string): Uint8Array {
  const graph = new OnnxGraph()
  const outputs = network.forward(
    onnxOps(graph, weights),
    mapValues(network.inputs, (_, name) => name),
  )
  for (const [name, value] of Object.entries(outputs)) graph.node('Identity', [value], {}, name)
  const model = create(ModelProtoSchema, {
    irVersion: IR_VERSION,
    opsetImport: [{ version: OPSET }],
    producerName: manifest.name,
    producerVersion: manifest.version,
    metadataProps: card ? [{ key: CARD_KEY, value: card }] : [],
    graph: {
      name: 'network',
      node: graph.nodes,
      initializer: [...graph.constants.values()],
      input: Object.entries(network.inputs).map(([name, shape]) => floatValue(name, shape)),
      output: Object.entries(network.outputs).map(([name, shape]) => floatValue(name, shape)),
    },
  })
  return toBinary(ModelProtoSchema, model)
}

export function decodeOnnx(bytes: Uint8Array): { weights: Tensors; card?: string } {
  const { graph, metadataProps } = fromBinary(ModelProtoSchema, bytes)
  const floats = graph?.initializer.filter(({ dataType }) => dataType === DataType.FLOAT) ?? []
  return {
    weights: Object.fromEntries(
      floats.map(({ name, dims, rawData }) => [
        name,
        { shape: dims.map(Number), values: new Float32Array(Uint8Array.from(rawData).buffer) },
      ]),
    ),
    card: metadataProps.find(({ key }) => key === CARD_KEY)?.value,
  }
}
