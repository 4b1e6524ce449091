import { range } from 'd3-array'
import { InputError } from '../../core/job/input-error.ts'
import type { Source } from '../../core/speckle/settings.ts'
import { suggestHighPass } from '../../core/speckle/signal/analytic.ts'
import { checkSignal, checkTexture, WHY_NOT_B_MODE } from '../../core/speckle/signal/check-signal.ts'
import { storedLine, type Recording } from '../../core/speckle/signal/recording.ts'
import { aboutFile } from '../files/about-file.ts'
import { arrange } from './files/arrange.ts'
import { readMetaArray, readNiftiArray, readNrrdArray } from './files/read-images.ts'
import { readNpyArray } from './files/read-npy.ts'
import { isVolume, type StoredArray } from './files/stored-array.ts'

const SPECTRUM_LINES = 16

async function readArray(source: Source, signal: AbortSignal): Promise<StoredArray> {
  const { path } = source
  if (/\.mh[ad]$/i.test(path)) return readMetaArray(path, signal)
  if (/\.(nrrd|nhdr)$/i.test(path)) return readNrrdArray(path, signal)
  if (/\.(nii|hdr|img)(\.gz)?$/i.test(path)) return readNiftiArray(path, signal)
  if (/\.npy$/i.test(path)) return readNpyArray(path, signal)
  if (/\.(csv|tsv|txt)$/i.test(path))
    return (await import('./files/read-table.ts')).readTableArray(path, source.signal === 'iq')
  if (/\.(png|jpe?g|bmp|dcm|mnc)$/i.test(path))
    throw new InputError(`Files of this kind hold B-mode pictures. ${WHY_NOT_B_MODE}`)
  throw new InputError(
    'Its format is not known. Give MetaImage, NRRD, NIfTI, .npy or CSV; for raw data, give its header.',
  )
}

function withHighPass(arranged: Omit<Recording, 'highPass'>, { signal, highPass }: Source): Recording {
  const recording = { ...arranged, highPass: highPass === 0 ? null : (highPass ?? 0) }
  if (signal !== 'rf' || highPass !== undefined) return recording
  const lines = range(0, recording.lines, Math.ceil(recording.lines / SPECTRUM_LINES))
  const cutOff = suggestHighPass(lines.map((line) => storedLine(recording, 0, line)))
  if (cutOff === 0) return recording
  const warning = `Much of the power lies far below the echoes' band, so a high-pass filter at ${cutOff} of the sampling rate removed it.`
  return { ...recording, highPass: cutOff, warnings: [...recording.warnings, warning] }
}

/** A table's columns are the lines of one frame, unless `columnsAreSets` makes each a frame of its own. */
export function openRecording(source: Source, signal: AbortSignal, columnsAreSets = false): Promise<Recording> {
  return aboutFile(source.path, async () => {
    if (source.signal === 'bmode') throw new InputError(WHY_NOT_B_MODE)
    const array = await readArray(source, signal)
    checkSignal(array.values, source, isVolume(array))
    const recording = withHighPass(arrange(array, source), source)
    checkTexture(recording, source)
    if (!columnsAreSets || !array.columns || source.axes) return recording
    const { lines, strides } = recording
    return {
      ...recording,
      lines: 1,
      frames: lines,
      strides: { ...strides, frames: strides.lines },
      columns: array.columns,
    }
  })
}
