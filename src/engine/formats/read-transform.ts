import { InputError } from '../../core/job/input-error.ts'
import { aboutFile, warningsAbout } from '../files/about-file.ts'
import { peek, wholeFile } from '../files/byte-reader.ts'
import { readBounded, readText } from '../files/read-text.ts'
import { HDF5_PREFIX_BYTES, isHdf5, promisedHdf5Bytes } from './isolation/hdf5-size.ts'
import { runIsolated } from './isolation/run-isolated.ts'
import { MAX_TRANSFORM_FILE_MB } from './limits.ts'
import { flipMapping } from './lps.ts'
import { ownCorrectionWarnings } from './marks.ts'
import { transformOfParts, type ItkPart } from './transforms/itk-parts.ts'
import { parseMatlab } from './transforms/parse-matlab.ts'
import { parseMatrix } from './transforms/parse-matrix.ts'
import { parseTfm } from './transforms/parse-tfm.ts'
import { readField } from './transforms/read-field.ts'
import { readXfm, XFM_OPENING } from './transforms/read-xfm.ts'
import { checkedAffine, type StoredTransform, type TransformOptions } from './transforms/stored-transform.ts'
import { checkPromise } from './volumes/check-promise.ts'
import { hasImageExtension, openImage } from './volumes/open-image.ts'

export type { StoredTransform, TransformOptions }

const MAYBE_CUT = 'Its last line has no line end, so its last number may have been cut short.'

/** The mapping as the file stores it. `directedTransform` turns that into a case's `usToMri`. */
export function readTransform(path: string, options: TransformOptions = {}): Promise<StoredTransform> {
  return aboutFile(path, async () => {
    const stored = hasImageExtension(path)
      ? await readField(await openImage(path, options), options)
      : await readByContent(path, options)
    return { ...stored, warnings: warningsAbout(path, stored.warnings) }
  })
}

/** By content, because `.txt` and `.mat` each stand for several formats. */
async function readByContent(path: string, { matrixSpace, signal }: TransformOptions): Promise<StoredTransform> {
  const range = await wholeFile(path)
  if (range.compressed) throw new InputError('It is compressed with gzip. Unpack it first.')
  const prefix = await peek(range, HDF5_PREFIX_BYTES)
  if (isHdf5(prefix)) {
    const bytes = promisedHdf5Bytes(prefix)
    await checkPromise(range, bytes)
    return itk(await runIsolated('itkHdf5', path, bytes, signal), 'HDF5')
  }
  const isMat = /\.mat$/i.test(path)
  if (isMat && (prefix.includes(0) || prefix.includes('MATLAB')))
    return itk(parseMatlab(await readBounded(path, MAX_TRANSFORM_FILE_MB)), 'MATLAB')

  const text = await readText(path, MAX_TRANSFORM_FILE_MB)
  if (XFM_OPENING.test(text)) return readXfm(path, text, signal)
  if (/^[ \t]*(#Insight Transform File|Transform *:)/im.test(text.slice(0, 1000)))
    return {
      ...itk(parseTfm(text), 'text'),
      warnings: [...ownCorrectionWarnings(text), ...(/\d/.test(text.at(-1) ?? '') ? [MAYBE_CUT] : [])],
    }
  if (text.includes('(TransformParameters'))
    throw new InputError(
      'This is an elastix parameter file. Export a displacement field from it, with "transformix -def all".',
    )
  const matrix = parseMatrix(text)
  if (isMat)
    throw new InputError(
      "A matrix in a text .mat is usually FSL's, which is not in world coordinates. Convert it to ITK's format with " +
        'c3d_affine_tool or, if it is in world millimetres, rename it to .txt.',
    )
  return {
    transform: checkedAffine(matrixSpace === 'lps' ? flipMapping(matrix) : matrix),
    format: '4x4 matrix',
    usualDirection: null,
    warnings: matrixSpace
      ? []
      : ['The matrix is taken to be in RAS millimetres. If it is in LPS, add --matrix-space lps.'],
  }
}

function itk(parts: ItkPart[], container: string): StoredTransform {
  return {
    transform: transformOfParts(parts),
    format: `ITK transform (${container})`,
    usualDirection: 'us-to-mri',
    warnings: [],
  }
}
