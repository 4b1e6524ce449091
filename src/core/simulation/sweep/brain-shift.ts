import {
  applyToPoint,
  chain,
  invertAffine,
  radians,
  rotation,
  translation,
  type Affine,
} from '../../geometry/affine.ts'
import { rasOfIndex, voxelCount, voxelOfIndex } from '../../geometry/grid.ts'
import { affineTransform, chainTransforms, type PointMapper, type Transform } from '../../geometry/transform.ts'
import { add, centroid, distance, scale, subtract, type Vec3 } from '../../geometry/vec3.ts'
import { sharedArray } from '../../compute/compute.ts'
import type { Random } from '../../numeric/random.ts'
import { gridHolding } from '../grids.ts'
import { beamPoint, fanOutline, probePose, type Craniotomy, type Fan } from './probe.ts'

export interface ShiftOptions {
  /** The mean error over the sweep, before any local deformation: 5 unless given. A translation makes it up. */
  readonly meanMm?: number
  /** How far the brain sinks at the craniotomy: 70% of the mean, up to 4 mm, unless given. */
  readonly sagMm?: number
  /** About the middle of the sweep: 0.6° for each millimetre of the mean unless given. */
  readonly rotationDegrees?: number
  /** Bumps at random places in the sweep. `acrossMm` is the width at half height, raised to twice `sizeMm` so as not to fold. */
  readonly local?: readonly { readonly sizeMm: number; readonly acrossMm: number }[]
}

/** A Gaussian bump of displacement. */
export interface Bump {
  readonly centre: Vec3
  readonly vectorMm: Vec3
  readonly acrossMm: number
}

export interface BrainShift {
  /** Where the probe really is, in the MRI's frame. */
  readonly probeToHead: Affine
  /** Where the tracker says that it is. */
  readonly probeToUs: Affine
  readonly trueUsToMri: Transform
  /** In the ultrasound's frame. */
  readonly localDeformations: readonly Bump[]
}

const SAG_ACROSS_MM = 62
const FIELD_SPACING_MM = 3
const FIELD_MARGIN_MM = 15

/** Places the probe, lets the brain deform under it, and then misplaces the whole sweep as a tracking error would. */
export function planBrainShift(
  craniotomy: Craniotomy,
  travel: Vec3,
  fan: Fan,
  options: ShiftOptions,
  random: Random,
): BrainShift {
  const { meanMm = 5, sagMm = Math.min(4, 0.7 * meanMm), rotationDegrees = 0.6 * meanMm, local = [] } = options
  const probeToHead = probePose(craniotomy, travel, sagMm)
  const inHead = (point: Vec3): Vec3 => applyToPoint(probeToHead, point)
  const sag = { centre: inHead([0, 0, 0]), vectorMm: scale(craniotomy.inward, -sagMm), acrossMm: SAG_ACROSS_MM }

  // The fan widens with depth, so deep points are drawn more often.
  const samples = Array.from({ length: 400 }, () =>
    inHead(beamPoint(fan, random.uniform(-1, 1), random.uniform(-1, 1), fan.depthMm * random.uniform() ** 0.68)),
  )
  const turn = rotation(scale(random.direction(), radians(rotationDegrees)), centroid(samples))
  const offsets = samples.map((point) => subtract(applyToPoint(turn, point), displace(point, sag)))
  const headToUs = chain(turn, translation(translationForMean(offsets, random.direction(), meanMm)))

  const bumps = local.map(({ sizeMm, acrossMm }) => ({
    centre: inHead(
      beamPoint(fan, random.uniform(-0.55, 0.55), random.uniform(-0.5, 0.5), fan.depthMm * random.uniform(0.3, 0.65)),
    ),
    vectorMm: scale(random.direction(), sizeMm),
    acrossMm: Math.max(acrossMm, 2 * sizeMm),
  }))
  const rigid = affineTransform(invertAffine(headToUs))
  const deform: PointMapper = (point) => displace(bumps.reduce(displace, point), sag)
  return {
    probeToHead,
    probeToUs: chain(probeToHead, headToUs),
    trueUsToMri:
      sagMm === 0 && bumps.length === 0 ? rigid : chainTransforms(rigid, tabulate(deform, fanOutline(fan).map(inHead))),
    localDeformations: bumps.map((bump) => {
      const centre = applyToPoint(headToUs, bump.centre)
      return { ...bump, centre, vectorMm: subtract(applyToPoint(headToUs, add(bump.centre, bump.vectorMm)), centre) }
    }),
  }
}

function displace(point: Vec3, { centre, vectorMm, acrossMm }: Bump): Vec3 {
  return add(point, scale(vectorMm, Math.exp(-Math.LN2 * ((2 * distance(point, centre)) / acrossMm) ** 2)))
}

/** The translation along `direction` that brings the offsets' mean length to `meanMm`, or none if it is there already. */
function translationForMean(offsets: readonly Vec3[], direction: Vec3, meanMm: number): Vec3 {
  const meanAt = (reach: number): number =>
    offsets.reduce((sum, offset) => sum + distance(offset, scale(direction, -reach)), 0) / offsets.length
  let reach = 0
  if (meanAt(0) < meanMm)
    for (let step = meanMm; step > 1e-3; step /= 2) if (meanAt(reach + step) < meanMm) reach += step
  return scale(direction, reach)
}

/** The sweep is simulated through this table and not through the formula, so the table is the exact truth. */
function tabulate(deform: PointMapper, outline: readonly Vec3[]): Transform {
  const grid = gridHolding(outline, FIELD_SPACING_MM, FIELD_MARGIN_MM)
  const vectors = sharedArray(Float32Array, 3 * voxelCount(grid))
  for (let node = 0; node < vectors.length / 3; node++) {
    const point = rasOfIndex(grid, node)
    // A field is zero beyond its grid, and would tear there unless it faded first.
    const toEdge = Math.min(...voxelOfIndex(grid, node).map((at, axis) => Math.min(at, grid.size[axis] - 1 - at)))
    const fade = Math.min(1, (toEdge * FIELD_SPACING_MM) / FIELD_MARGIN_MM)
    vectors.set(scale(subtract(deform(point), point), fade), 3 * node)
  }
  return { kind: 'displacement', interpolation: 'linear', field: { ...grid, vectors } }
}
