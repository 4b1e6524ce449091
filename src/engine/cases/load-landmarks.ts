import type { CaseFiles } from '../../core/cases/case-files.ts'
import { InputError } from '../../core/job/input-error.ts'
import type { LandmarkPair } from '../../core/landmarks/landmarks.ts'
import { readLandmarks, type LandmarkFile, type LandmarkOptions } from '../formats/read-landmarks.ts'

type LandmarkFiles = LandmarkOptions & Pick<CaseFiles, 'landmarks' | 'mriLandmarks' | 'usLandmarks'>

/** A case's pairs, from one file or two. A pair with no label is given its number. */
export async function loadLandmarks(files: LandmarkFiles): Promise<{ pairs: LandmarkPair[]; warnings: string[] }> {
  const { points, points2 = [], labels, warnings } = await readPairs(files)
  return { pairs: points.map((mri, n) => ({ label: labels[n] || `${n + 1}`, mri, us: points2[n] })), warnings }
}

async function readPairs(files: LandmarkFiles): Promise<LandmarkFile> {
  const { landmarks, mriLandmarks, usLandmarks } = files
  const half = mriLandmarks ?? usLandmarks
  if (landmarks && half) throw new InputError('Give --landmarks, or --mri-landmarks with --us-landmarks, but not both.')
  if (mriLandmarks && usLandmarks) return joinHalves(mriLandmarks, usLandmarks, files)
  const path = landmarks ?? half
  if (!path) return { points: [], labels: [], warnings: [] }
  const file = await readLandmarks(path, files)
  if (!file.points2)
    throw new InputError(
      `${path}: It holds the points of one image, and measuring an error takes pairs. ` +
        'Give a file for each image, with --mri-landmarks and --us-landmarks.',
    )
  return file
}

/** Points pair up by label when both files use the same distinct labels, and otherwise by their order. */
async function joinHalves(mriPath: string, usPath: string, options: LandmarkOptions): Promise<LandmarkFile> {
  const mri = await readLandmarks(mriPath, options)
  const us = await readLandmarks(usPath, options)
  if (mri.points2 || us.points2)
    throw new InputError(`${mri.points2 ? mriPath : usPath}: It already holds pairs. Give it alone, with --landmarks.`)
  if (mri.points.length !== us.points.length)
    throw new InputError(
      `${mriPath} holds ${mri.points.length} landmarks and ${usPath} holds ${us.points.length}. Each needs its partner.`,
    )
  const warnings = [...mri.warnings, ...us.warnings]
  const usRowOf = new Map(us.labels.map((label, row) => [label, row]))
  const rows = mri.labels.map((label) => usRowOf.get(label) ?? -1)
  const byLabel = !rows.includes(-1) && new Set(rows).size === rows.length
  if (byLabel && rows.some((row, n) => row !== n))
    warnings.push('The two landmark files list their labels in different orders, so the points were paired by label.')
  return { ...mri, points2: byLabel ? rows.map((row) => us.points[row]) : us.points, warnings }
}
