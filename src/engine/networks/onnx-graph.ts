import type { MessageInitShape } from '@bufbuild/protobuf'
import {
  AttributeProto_AttributeType as AttributeType,
  TensorProto_DataType as DataType,
  type AttributeProtoSchema,
  type NodeProtoSchema,
  type TensorProtoSchema,
} from 'onnx-buf'
import type { NumericTensor } from '../../core/networks/network.ts'

/** Whole numbers, except for `epsilon`. */
type Attributes = Readonly<Record<string, number | readonly number[]>>

function attribute(name: string, value: number | readonly number[]): MessageInitShape<typeof AttributeProtoSchema> {
  if (typeof value !== 'number') return { name, type: AttributeType.INTS, ints: value.map(BigInt) }
  return name === 'epsilon'
    ? { name, type: AttributeType.FLOAT, f: value }
    : { name, type: AttributeType.INT, i: BigInt(value) }
}

/** An ONNX graph as it is written. A value is known by its name. */
export class OnnxGraph {
  readonly nodes: MessageInitShape<typeof NodeProtoSchema>[] = []
  readonly constants = new Map<string, MessageInitShape<typeof TensorProtoSchema>>()

  node(opType: string, input: string[], attributes: Attributes = {}, name = `${opType}_${this.nodes.length}`): string {
    const described = Object.entries(attributes).map(([key, value]) => attribute(key, value))
    this.nodes.push({ opType, name, input, output: [name], attribute: described })
    return name
  }

  floats(name: string, { shape, values }: NumericTensor): string {
    const rawData = new Uint8Array(values.slice().buffer)
    this.constants.set(name, { name, dims: shape.map(BigInt), dataType: DataType.FLOAT, rawData })
    return name
  }

  integers(values: readonly number[]): string {
    const name = `integers_${values.join('_')}`
    const int64Data = values.map(BigInt)
    this.constants.set(name, { name, dims: [BigInt(values.length)], dataType: DataType.INT64, int64Data })
    return name
  }
}
