import { DEFAULT_MARGIN_MM } from '../../core/assessment/assessment.ts'
import type { RegionOfInterest } from '../../core/assessment/region.ts'
import { InputError } from '../../core/job/input-error.ts'
import { readLandmarks, type LandmarkOptions } from '../formats/read-landmarks.ts'
import { readVolume } from '../formats/read-volume.ts'

const POINT_FILE = /\.(tag|fcsv|json|csv|tsv|txt)$/i

/** Reads targets from point files (of pairs, the MRI's points) and at most one mask. */
export async function readRegion(
  paths: readonly string[],
  marginMm: number | undefined,
  options: LandmarkOptions,
): Promise<{ region: RegionOfInterest; warnings: string[] }> {
  const [maskPath, secondMask] = paths.filter((path) => !POINT_FILE.test(path))
  if (secondMask)
    throw new InputError(`${secondMask}: Only one mask can be the region of interest. Merge the masks into one file.`)
  if (marginMm && maskPath === undefined)
    throw new InputError('--margin grows a mask, and none was given. Add one with --roi, or leave out --margin.')
  const lists = await Promise.all(
    paths.filter((path) => POINT_FILE.test(path)).map((path) => readLandmarks(path, options)),
  )
  const mask = maskPath === undefined ? undefined : await readVolume(maskPath)
  if (mask && !mask.volume.voxels.some((value) => value > 0))
    throw new InputError(`${maskPath}: The mask is empty. Choose one with voxels above zero.`)
  const targets = lists.flatMap(({ points, labels }) => points.map((ras, n) => ({ label: labels[n], ras })))
  return {
    region: { targets, mask: mask?.volume, marginMm: marginMm ?? DEFAULT_MARGIN_MM },
    warnings: [...lists.flatMap((list) => list.warnings), ...(mask?.warnings ?? [])],
  }
}
