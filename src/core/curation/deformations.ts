import { sharedArray } from '../compute/compute.ts'
import { chain, radians, rotation, scaling, translation } from '../geometry/affine.ts'
import { gridCentre, voxelCount, type Grid } from '../geometry/grid.ts'
import { mappedVoxels, smallestJacobian } from '../geometry/jacobian.ts'
import { affineTransform, type Transform } from '../geometry/transform.ts'
import { perAxis, scale } from '../geometry/vec3.ts'
import { seededRandom, type Random } from '../numeric/random.ts'
import type { Protocol } from './choices.ts'
import type { DeformationRecord } from './dataset.ts'
import type { CurationSettings } from './settings.ts'

export interface Deformation extends DeformationRecord {
  /** The deformed ultrasound shows at a point what the registered one, and so the MRI, shows at its image. */
  readonly deformedToMri: Transform
}

type Draw = (
  grid: Grid,
  settings: CurationSettings,
  random: Random,
) => Pick<Deformation, 'deformedToMri' | 'parameters'>

/** Log-normal fits to the landmarks of RESECT's 22 cases as acquired, cut off just above the largest seen. */
const REAL_SHIFT_MM = { median: 4.3, logSpread: 0.68, most: 21 }
const REAL_ROTATION_DEGREES = { median: 4.5, logSpread: 0.63, most: 14 }

/** Leaves room for the sampled Jacobian to be above the true one. */
const JACOBIAN_FLOOR = 0.25
const JACOBIAN_SAMPLES_PER_CELL = 4
/** Coefficients are whole micrometres, which keeps transform files short. */
const STEPS_PER_MM = 1000

/** Deformation `index` of a protocol depends on the seed and the case alone, not on what else is drawn. */
export function drawDeformations(caseId: string, grid: Grid, settings: CurationSettings): Deformation[] {
  return [...new Set(settings.protocols)].flatMap((protocol) =>
    Array.from({ length: settings.deformations }, (_, index) => ({
      name: `${protocol}-${String(index).padStart(3, '0')}`,
      protocol,
      ...DRAWS[protocol](grid, settings, seededRandom(settings.seed, caseId, protocol, index)),
    })),
  )
}

const drawShift: Draw = (_, { maxShiftMm }, random) => {
  const shiftMm = random.uniform(0, maxShiftMm)
  return { deformedToMri: affineTransform(translation(scale(random.direction(), shiftMm))), parameters: { shiftMm } }
}

const drawRigid: Draw = (grid, _, random) => {
  const logNormal = (fit: typeof REAL_SHIFT_MM): number => {
    const value = fit.median * Math.exp(fit.logSpread * random.normal())
    return value <= fit.most ? value : logNormal(fit)
  }
  const [shiftMm, rotationDegrees] = [logNormal(REAL_SHIFT_MM), logNormal(REAL_ROTATION_DEGREES)]
  const turn = rotation(scale(random.direction(), radians(rotationDegrees)), gridCentre(grid))
  const motion = chain(turn, translation(scale(random.direction(), shiftMm)))
  return { deformedToMri: affineTransform(motion), parameters: { shiftMm, rotationDegrees } }
}

const drawSpline: Draw = (grid, { maxControlPoints, maxDisplacementMm, allowFolding }, random) => {
  const controlPoints = 4 + random.index(maxControlPoints - 3)
  const drawnMm = random.uniform(0, maxDisplacementMm)
  const lattice = controlLattice(grid, controlPoints)
  const vectors = sharedArray(Float64Array, 3 * voxelCount(lattice))
  for (let at = 0; at < vectors.length; at++) vectors[at] = random.uniform(-drawnMm, drawnMm)
  const deformedToMri: Transform = { kind: 'displacement', interpolation: 'bspline', field: { ...lattice, vectors } }
  const strength = allowFolding ? 1 : strengthWithoutFolds(deformedToMri, lattice)
  for (let at = 0; at < vectors.length; at++)
    vectors[at] = Math.round(strength * vectors[at] * STEPS_PER_MM) / STEPS_PER_MM
  return { deformedToMri, parameters: { controlPoints, drawnMm, displacementMm: strength * drawnMm } }
}

const DRAWS: Record<Protocol, Draw> = { bspline: drawSpline, rigid: drawRigid, shift: drawShift }

/** An isotropic lattice, centred on the grid, whose spline is defined over all of it. */
function controlLattice({ size, voxelToRas }: Grid, controlPoints: number): Grid {
  const step = Math.max(...size) / (controlPoints - 3)
  const cells = perAxis((axis) => Math.ceil(size[axis] / step - 1e-9))
  const origin = perAxis((axis) => (size[axis] - 1) / 2 - (cells[axis] / 2 + 1) * step)
  return {
    size: perAxis((axis) => cells[axis] + 3),
    voxelToRas: chain(scaling([step, step, step]), translation(origin), voxelToRas),
  }
}

/** The share of a spline's displacements, at most all, that tissue could undergo. */
function strengthWithoutFolds(spline: Transform, lattice: Grid): number {
  // Coarse lattices are sampled more densely, since that costs nothing.
  const perCell = Math.max(JACOBIAN_SAMPLES_PER_CELL, Math.ceil(24 / (Math.max(...lattice.size) - 3)))
  const step = (1 - 1e-6) / perCell
  const samples: Grid = {
    size: perAxis((axis) => (lattice.size[axis] - 3) * perCell + 1),
    voxelToRas: chain(scaling([step, step, step]), translation([1 + 1e-7, 1 + 1e-7, 1 + 1e-7]), lattice.voxelToRas),
  }
  const mapped = mappedVoxels(samples, spline)
  const holds = (strength: number): boolean =>
    smallestJacobian(samples, mapped, strength, JACOBIAN_FLOOR) >= JACOBIAN_FLOOR
  let strength = 1
  while (!holds(strength)) strength *= 0.9
  return strength
}
