import dicomParser, { type DataSet } from 'dicom-parser'
import { InputError } from '../../../core/job/input-error.ts'
import { peek } from '../../files/byte-reader.ts'
import { SYNTAX, TAG } from './tags.ts'

/** A DICOM image, parsed as far as its pixels. */
export interface DicomFile {
  readonly path: string
  readonly bytes: number
  readonly syntax: string
  readonly header: DataSet
}

const PREAMBLE_BYTES = 128
/** Most headers fit the first. Those with a group for every frame need more. */
const HEADER_ATTEMPTS_BYTES = [2 ** 14, 2 ** 18, 2 ** 22, 2 ** 26]
const DAMAGED = 'This DICOM file is truncated or damaged. Copy or export the series again.'

/** Null for a file that is not DICOM, or that holds no image, such as a report or a DICOMDIR. */
export async function readDicomHeader(path: string, bytes: number): Promise<DicomFile | null> {
  for (const attempt of HEADER_ATTEMPTS_BYTES) {
    const prefix = await peek({ path, start: 0, compressed: false }, Math.min(bytes, attempt))
    if (prefix.toString('latin1', PREAMBLE_BYTES, PREAMBLE_BYTES + 4) !== 'DICM') return null
    const parsed = parse(prefix)
    if (parsed?.header.elements[TAG.pixelData]) return { path, bytes, ...parsed }
    if (bytes > attempt) continue
    if (parsed && !parsed.header.elements[TAG.rows]) return null
    break
  }
  throw new InputError(DAMAGED)
}

function parse(prefix: Buffer): Pick<DicomFile, 'syntax' | 'header'> | null {
  try {
    const syntax = dicomParser.readPart10Header(prefix).string(TAG.transferSyntax) ?? ''
    // The library would inflate it whole, whatever its size.
    if (syntax === SYNTAX.deflated)
      throw new InputError('Deflated DICOM is not supported. Export it uncompressed, or convert it with "dcmconv +te".')
    return { syntax, header: dicomParser.parseDicom(prefix, { untilTag: TAG.pixelData }) }
  } catch (error) {
    if (error instanceof InputError) throw error
    return null
  }
}

/** The library throws bare strings when a value runs past the end of its data. */
export function readingValues<Result>(work: () => Result): Result {
  try {
    return work()
  } catch (error) {
    throw typeof error === 'string' ? new InputError(DAMAGED) : error
  }
}
