import { z } from 'zod'
import { vec3Schema } from '../../../core/geometry/transform-schema.ts'
import { scale } from '../../../core/geometry/vec3.ts'
import { InputError } from '../../../core/job/input-error.ts'
import { readJson } from '../../files/json-file.ts'
import { MAX_LANDMARK_FILE_MB } from '../limits.ts'
import { millimetresIn } from '../units.ts'
import { leftOut, toRas, type PointList } from './point-list.ts'

const ControlPoint = z.object({
  label: z.string().default(''),
  // Slicer writes an empty string for a point that has not been placed.
  position: z.union([vec3Schema, z.literal('')]).optional(),
  positionStatus: z.enum(['defined', 'undefined', 'preview', 'missing']).default('defined'),
})

const Markup = z.object({
  type: z.string().default('Fiducial'),
  coordinateSystem: z
    .string()
    .toLowerCase()
    .pipe(z.enum(['ras', 'lps']))
    .default('lps'),
  /** A unit, or a coded entry that begins with one. */
  coordinateUnits: z.union([z.string(), z.array(z.string()).min(1)]).default('mm'),
  controlPoints: z.array(ControlPoint).default([]),
})

/** 3D Slicer's `.mrk.json`. Point lists are preferred to the lines, curves and boxes that may stand beside them. */
export async function readMarkupsJson(path: string): Promise<PointList> {
  const schema = z.object({ markups: z.array(Markup) })
  const { markups } = await readJson(path, schema, 'Save it again from 3D Slicer, as .mrk.json.', MAX_LANDMARK_FILE_MB)
  const pointLists = markups.filter(({ type }) => type === 'Fiducial')
  const lists = (pointLists.length > 0 ? pointLists : markups).filter(({ controlPoints }) => controlPoints.length > 0)
  if (lists.length > 1)
    throw new InputError(`It holds ${lists.length} lists of points. Save each in a file of its own.`)
  if (lists.length === 0) return { points: [], labels: [] }
  const [{ controlPoints, coordinateSystem, coordinateUnits }] = lists
  const unit = millimetresIn([coordinateUnits].flat()[0])
  const placed = controlPoints.flatMap(({ label, position, positionStatus }) =>
    position && positionStatus === 'defined' ? [{ label, point: scale(position, unit) }] : [],
  )
  const unplaced = controlPoints.length - placed.length
  return {
    points: toRas(
      placed.map(({ point }) => point),
      coordinateSystem,
    ),
    labels: placed.map(({ label }) => label),
    warnings: leftOut(unplaced),
  }
}
