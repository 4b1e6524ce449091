import { InputError } from '../../../core/job/input-error.ts'
import { SAMPLE_ARRAYS, type SampleType } from '../../formats/volumes/sample-types.ts'
import { readStoredVoxels } from '../../formats/volumes/stored-voxels.ts'
import { headerText } from '../../formats/volumes/text-header.ts'
import { axesOf, countOf, type StoredArray } from './stored-array.ts'

const KINDS: Record<string, string> = { i: 'int', u: 'uint', f: 'float', c: 'float' }

/** Versions 1 to 3 of NumPy's format, with plain numbers in either order and either endianness. */
export async function readNpyArray(path: string, signal: AbortSignal): Promise<StoredArray> {
  const text = await headerText(path)
  if (!text.startsWith('\x93NUMPY') || text.length < 12)
    throw new InputError('This is not a NumPy array, despite its name. Save it with numpy.save.')
  const lengthBytes = text[6] === '\x01' ? 2 : 4
  const start = 8 + lengthBytes + Buffer.from(text.slice(8, 12), 'latin1').readUIntLE(0, lengthBytes)
  const header = text.slice(0, start)
  const [, order, kind, bytes] = /'descr': *'([<>|=])([iufc])(\d+)'/.exec(header) ?? []
  const width = kind === 'c' ? 2 : 1
  const type = `${KINDS[kind]}${(8 * Number(bytes)) / width}`
  const shape = /'shape': *\(([^)]*)\)/.exec(header)?.[1]
  if (!(type in SAMPLE_ARRAYS) || shape === undefined)
    throw new InputError('Its header is damaged, or it does not hold plain numbers. Save it as float32 or complex64.')
  const lengths = (shape.match(/\d+/g) ?? []).map(Number)
  const range = { path, start, compressed: false }
  const stored = {
    range,
    skip: 0,
    count: width * countOf(lengths),
    type: type as SampleType,
    littleEndian: order !== '>',
  }
  return {
    axes: /'fortran_order': *True/.test(header)
      ? axesOf(lengths, width)
      : axesOf(lengths.toReversed(), width).toReversed(),
    quadrature: kind === 'c' ? 1 : undefined,
    isUnordered: true,
    values: await readStoredVoxels(stored, signal),
  }
}
