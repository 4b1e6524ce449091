import { applyToVector, column, invertAffine, type Affine } from '../geometry/affine.ts'
import { cross, dot, normalise, scale, subtract, type Vec3 } from '../geometry/vec3.ts'
import type { PlaneAxes } from './slice-frame.ts'

export interface Plane extends PlaneAxes {
  readonly name: string
}

/** Radiologists see the patient's left on the right of the screen, and neurosurgeons on the left. */
export type Convention = 'radiological' | 'neurological'

const AXIS_ORDERS = ['012', '021', '102', '120', '201', '210'].map((order) => Array.from(order, Number))

function perpendicularPart(vector: Vec3, unit: Vec3): Vec3 {
  return normalise(subtract(vector, scale(unit, dot(vector, unit))))
}

/** A grid's axes, reordered, flipped and squared up to point as nearly as they can right, anterior and superior. */
function anatomicalAxes(voxelToRas: Affine): [Vec3, Vec3, Vec3] {
  const axes = [0, 1, 2].map((index) => normalise(column(voxelToRas, index)))
  const agreement = (order: number[]): number => order.reduce((sum, axis, ras) => sum + Math.abs(axes[axis][ras]), 0)
  const order = AXIS_ORDERS.reduce((best, other) => (agreement(other) > agreement(best) ? other : best))
  const [right, forwards] = order.map((axis, ras) => scale(axes[axis], axes[axis][ras] < 0 ? -1 : 1))
  const anterior = perpendicularPart(forwards, right)
  return [right, anterior, cross(right, anterior)]
}

/** Axial, coronal and sagittal planes along a volume's own axes. Only the first two depend on the convention. */
export function anatomicalPlanes(voxelToRas: Affine, convention: Convention): Plane[] {
  const [patientRight, anterior, superior] = anatomicalAxes(voxelToRas)
  const right = scale(patientRight, convention === 'radiological' ? -1 : 1)
  return [
    { name: 'Axial', right, up: anterior },
    { name: 'Coronal', right, up: superior },
    { name: 'Sagittal', right: scale(anterior, -1), up: superior },
  ]
}

/** Two planes that hold the beam, with the probe at the top, and the plane across it. */
export function probePlanes(towardsProbe: Vec3, convention: Convention): Plane[] {
  const sideways: Vec3 = Math.abs(towardsProbe[0]) < 0.9 ? [1, 0, 0] : [0, 1, 0]
  const across = perpendicularPart(sideways, towardsProbe)
  const through = cross(towardsProbe, across)
  const right = scale(across, convention === 'radiological' ? -1 : 1)
  return [
    { name: 'In-line 1', right, up: towardsProbe },
    { name: 'In-line 2', right: scale(through, -1), up: towardsProbe },
    { name: 'Across the beam', right, up: through },
  ]
}

/** The patient's planes in the ultrasound's frame, since a tracker's axes need not be the patient's. */
export function planesInUs(planes: readonly Plane[], usToPatient: Affine): Plane[] {
  const inUs = (direction: Vec3): Vec3 => applyToVector(invertAffine(usToPatient), direction)
  return planes.map(({ name, right, up }) => ({ name, right: inUs(right), up: inUs(up) }))
}
