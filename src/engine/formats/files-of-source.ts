import { readdir, stat } from 'node:fs/promises'
import { join, relative } from 'node:path'
import { readText } from '../files/read-text.ts'
import { WORK_SUFFIX } from '../saved/work-place.ts'
import { MAX_TRANSFORM_FILE_MB } from './limits.ts'
import { gridsOfXfm } from './transforms/read-xfm.ts'
import { openImage } from './volumes/open-image.ts'

const ONE_FILE = /\.(nii|mnc2?|tag|fcsv|json|csv|tsv|txt|tfm|mat|h5|onnx)(\.gz)?$/i
const HEADER_AND_VOXELS = /\.(hdr|img|nrrd|nhdr|mh[ad])(\.gz)?$/i

async function filesUnder(folder: string): Promise<string[]> {
  const entries = await readdir(folder, { recursive: true, withFileTypes: true })
  return entries
    .filter(
      (entry) =>
        !entry.isDirectory() &&
        !entry.name.startsWith('.') &&
        !relative(folder, entry.parentPath).includes(WORK_SUFFIX),
    )
    .map(({ parentPath, name }) => join(parentPath, name))
}

/** Every file whose change would change what is read from `path`: a header's voxels, an `.xfm`'s grids, or a slice's whole series. */
export async function filesOfSource(path: string): Promise<string[]> {
  if ((await stat(path)).isDirectory()) return filesUnder(path)
  if (ONE_FILE.test(path)) return [path]
  try {
    if (HEADER_AND_VOXELS.test(path)) return [...new Set((await openImage(path, {})).parts)]
    if (/\.xfm$/i.test(path)) return [path, ...(await gridsOfXfm(path, await readText(path, MAX_TRANSFORM_FILE_MB)))]
    const { findSeries } = await import('./dicom/find-series.ts')
    return (await findSeries(path, {})).map((slice) => slice.path)
  } catch {
    // Whoever reads it will say what is wrong with it.
    return [path]
  }
}
