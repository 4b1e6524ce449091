import { InputError } from '../../../core/job/input-error.ts'
import { millimetresPerUnit } from '../../formats/nifti/nifti-geometry.ts'
import { DATATYPES } from '../../formats/nifti/nifti-header.ts'
import { readNiftiHeader } from '../../formats/nifti/open-nifti.ts'
import { parseNumbers } from '../../formats/numbers.ts'
import { metaStorage, parseMetaHeader } from '../../formats/volumes/open-metaimage.ts'
import { readNrrdHeader } from '../../formats/volumes/open-nrrd.ts'
import { readStoredVoxels } from '../../formats/volumes/stored-voxels.ts'
import { headerText } from '../../formats/volumes/text-header.ts'
import { axesOf, countOf, type StoredArray } from './stored-array.ts'

/** NRRD's own fields are written `name: value`, and PLUS's additions to it `name:=value`. */
function plusFields(header: string): StoredArray['plus'] {
  const field = (name: string): string | undefined =>
    new RegExp(`^ultrasound ?image ?${name} *:?= *(\\w+)`, 'im').exec(header)?.[1].toUpperCase()
  return { type: field('type'), orientation: field('orientation') }
}

export async function readMetaArray(path: string, signal: AbortSignal): Promise<StoredArray> {
  const text = await headerText(path)
  const header = parseMetaHeader(text)
  const numbers = (name: string): number[] => parseNumbers(header.fields.get(name.toLowerCase()) ?? '', name)
  const [lengths, [channels = 1]] = [numbers('DimSize'), numbers('ElementNumberOfChannels')]
  if (channels > 2) throw new InputError('It is a colour picture. Export RF, IQ or the linear envelope.')
  return {
    axes: axesOf(lengths, channels, numbers('ElementSpacing')),
    quadrature: channels === 2 ? 1 : undefined,
    plus: plusFields(text),
    values: await readStoredVoxels(await metaStorage(path, header, channels * countOf(lengths)), signal),
  }
}

export async function readNrrdArray(path: string, signal: AbortSignal): Promise<StoredArray> {
  const { fields, storage } = await readNrrdHeader(path)
  const lengths = parseNumbers(fields.get('sizes') ?? '', 'The "sizes" line')
  const directions = fields.get('spacedirections')?.match(/\([^()]*\)|none/g)
  const spacings =
    directions?.map((vector) => Math.hypot(...vector.slice(1, -1).split(',').map(Number))) ??
    fields.get('spacings')?.split(/\s+/).map(Number)
  return {
    axes: axesOf(lengths, 1, spacings),
    plus: plusFields(await headerText(path)),
    values: await readStoredVoxels(await storage(countOf(lengths)), signal),
  }
}

/** NIfTI's complex types, and the type of each half. */
const COMPLEX_PARTS: Record<number, number | undefined> = { 32: DATATYPES.float32, 1792: DATATYPES.float64 }

export async function readNiftiArray(path: string, signal: AbortSignal): Promise<StoredArray> {
  const { header, storage } = await readNiftiHeader(path)
  const lengths = header.dim.slice(1, 1 + header.dim[0])
  const part = COMPLEX_PARTS[header.datatype[0]]
  const width = part ? 2 : 1
  const spacings = header.pixdim.slice(1).map((spacing) => spacing * millimetresPerUnit(header))
  return {
    axes: axesOf(lengths, width, spacings),
    quadrature: part ? 1 : undefined,
    values: await readStoredVoxels({ ...storage(part ?? header.datatype[0]), count: width * countOf(lengths) }, signal),
  }
}
