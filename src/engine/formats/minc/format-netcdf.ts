import { bytesOf, bytesPerSample, type SampleType } from '../volumes/sample-types.ts'
import type { Attributes } from './minc-header.ts'

export interface NetcdfVariable {
  readonly name: string
  /** Indices into the file's dimensions, slowest first. */
  readonly dimensions: readonly number[]
  readonly attributes: Attributes
  readonly type: SampleType
  /** Big-endian. */
  readonly bytes: Uint8Array
}

const LIST = { dimensions: 10, variables: 11, attributes: 12 }
const TYPE = { byte: 1, char: 2, short: 3, int: 4, float: 5, double: 6 }

const words = (...values: number[]): Buffer => bytesOf(Uint32Array.from(values)).swap32()
const paddingOf = (bytes: Uint8Array): Buffer => Buffer.alloc(-bytes.length & 3)

function text(value: string): Buffer {
  const bytes = Buffer.from(value)
  return Buffer.concat([words(bytes.length), bytes, paddingOf(bytes)])
}

function list(tag: number, entries: Buffer[][]): Buffer {
  return Buffer.concat([words(entries.length > 0 ? tag : 0, entries.length), ...entries.flat()])
}

function attributeList(attributes: Attributes): Buffer {
  const entries = Object.entries(attributes).map(([name, value = []]) =>
    typeof value === 'string'
      ? [text(name), words(TYPE.char), text(`${value}\0`)]
      : [text(name), words(TYPE.double, value.length), bytesOf(Float64Array.from(value)).swap64()],
  )
  return list(LIST.attributes, entries)
}

function typeCode(type: SampleType): number {
  if (type.startsWith('float')) return type === 'float32' ? TYPE.float : TYPE.double
  return [TYPE.byte, TYPE.short, TYPE.int][Math.log2(bytesPerSample(type))]
}

/** The classic netCDF format, without record variables. */
export function formatNetcdf(
  dimensions: readonly { name: string; length: number }[],
  attributes: Attributes,
  variables: readonly NetcdfVariable[],
): Uint8Array[] {
  const headerBefore = (dataOffset: number): Buffer => {
    let end = dataOffset
    const variableEntries = variables.map((variable) => {
      const [begin, size] = [end, variable.bytes.length + paddingOf(variable.bytes).length]
      end += size
      return [
        text(variable.name),
        words(variable.dimensions.length, ...variable.dimensions),
        attributeList(variable.attributes),
        words(typeCode(variable.type), size, begin),
      ]
    })
    const dimensionEntries = dimensions.map(({ name, length }) => [text(name), words(length)])
    const lists = [
      list(LIST.dimensions, dimensionEntries),
      attributeList(attributes),
      list(LIST.variables, variableEntries),
    ]
    return Buffer.concat([Buffer.from('CDF\x01'), words(0), ...lists])
  }
  return [headerBefore(headerBefore(0).length), ...variables.flatMap(({ bytes }) => [bytes, paddingOf(bytes)])]
}
