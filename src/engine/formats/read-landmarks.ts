import type { CaseFiles } from '../../core/cases/case-files.ts'
import type { Vec3 } from '../../core/geometry/vec3.ts'
import { InputError } from '../../core/job/input-error.ts'
import { aboutFile, warningsAbout } from '../files/about-file.ts'
import { readText } from '../files/read-text.ts'
import type { PointList } from './landmarks/point-list.ts'
import { parseTag } from './landmarks/tag.ts'
import { MAX_COORDINATE_MM, MAX_LANDMARK_FILE_MB, MAX_LANDMARKS } from './limits.ts'

export type LandmarkOptions = Pick<CaseFiles, 'landmarkSpace' | 'landmarkOrder'>

export interface LandmarkFile {
  /** RAS millimetres. Of pairs, the MRI's. */
  readonly points: Vec3[]
  /** Of pairs, the ultrasound's. */
  readonly points2?: Vec3[]
  /** Empty where a point has none. */
  readonly labels: string[]
  readonly warnings: string[]
}

const TOO_MANY = `It holds more than the limit of ${MAX_LANDMARKS} landmarks. Split the file.`

export function readLandmarks(path: string, options: LandmarkOptions = {}): Promise<LandmarkFile> {
  return aboutFile(path, async () => {
    const list = await readPointList(path, options)
    checkPoints(list)
    const { points, points2, labels } = list
    const warnings = warningsAbout(path, list.warnings)
    return points2 && options.landmarkOrder === 'us-mri' && !list.orderIsStated
      ? { points: points2, points2: points, labels, warnings }
      : { points, points2, labels, warnings }
  })
}

async function readPointList(path: string, { landmarkSpace }: LandmarkOptions): Promise<PointList> {
  if (/\.json$/i.test(path)) return (await import('./landmarks/markups-json.ts')).readMarkupsJson(path)
  const text = await readText(path, MAX_LANDMARK_FILE_MB)
  // Before parsing, which would take seconds on a file far beyond the limit. The rest may be blank lines.
  if (text.split('\n', 3 * MAX_LANDMARKS).length === 3 * MAX_LANDMARKS) throw new InputError(TOO_MANY)
  if (/\.tag$/i.test(path) || text.startsWith('MNI Tag')) return parseTag(text)
  if (/\.fcsv$/i.test(path) || text.startsWith('# Markups fiducial'))
    return (await import('./landmarks/fcsv.ts')).parseFcsv(text, landmarkSpace)
  return (await import('./landmarks/landmark-csv.ts')).parseLandmarkCsv(text, landmarkSpace)
}

function checkPoints({ points, points2 }: PointList): void {
  if (points.length === 0) throw new InputError('It holds no landmarks. Place some and save it again.')
  if (points.length > MAX_LANDMARKS) throw new InputError(TOO_MANY)
  const far = points.findIndex((point, n) =>
    [...point, ...(points2?.[n] ?? [])].some((x) => Math.abs(x) > MAX_COORDINATE_MM),
  )
  if (far >= 0)
    throw new InputError(`Landmark ${far + 1} lies over a kilometre away. Check its units and its decimal points.`)
}
