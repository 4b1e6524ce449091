import type { Vec3 } from '../../geometry/vec3.ts'
import { ramp, smoothNoise } from '../noise.ts'
import type { Craniotomy } from '../sweep/probe.ts'
import { ellipsoid, intersection, norm, tube, union } from './shapes.ts'

/** What differs between synthetic heads. */
export interface HeadPlan {
  readonly lattice: Float32Array
  /** A unit direction and a phase for each wave. */
  readonly foldWaves: Float64Array
  readonly tumour: { readonly centre: Vec3; readonly radiiMm: Vec3 }
  readonly craniotomy: Craniotomy
}

/** Smooth signed distances, positive inside. Stored coarsely, they still place thin structures at any resolution. */
export const Shape = {
  skin: 0,
  cranium: 1,
  cerebrum: 2,
  /** From the sheets on which sulci lie, signed by the side. */
  fold: 3,
  /** How far a point lies beneath the floor of its sulcus. */
  belowSulcus: 4,
  midline: 5,
  /** Where the hemispheres are joined. */
  bridge: 6,
  ventricle: 7,
  /** Deep grey matter inside the cerebrum, and the cerebellum outside it. */
  nuclei: 8,
  /** The brain stem inside the cranium, and the eyes outside it. */
  stemOrEye: 9,
  tumour: 10,
} as const
export const SHAPE_COUNT = 11

export const CEREBRUM_CENTRE: Vec3 = [0, -16, 16]
export const SKULL_AND_SCALP_MM = 13
const FOLD_WAVENUMBER = (2 * Math.PI) / 24

const LATERAL_VENTRICLE = [
  [13, 26, 6, 3],
  [8, 14, 14, 5],
  [9, -6, 22, 5],
  [15, -28, 22, 5],
  [25, -44, 11, 6.5],
  [31, -32, -4, 2.5],
  [33, -12, -16, 1.5],
]
const OCCIPITAL_HORN = [
  [25, -44, 11, 6],
  [23, -68, 5, 1.5],
]
const BRAIN_STEM = [
  [0, -20, -4, 13],
  [0, -24, -30, 14],
  [0, -36, -54, 7],
  [0, -42, -130, 5],
]
const NECK = [
  [0, -28, -40, 60],
  [0, -30, -140, 52],
]
const NOSE = [
  [0, 68, -24, 6],
  [0, 85, -54, 11],
]

/** The cerebrum's outline, before it is folded. */
export function cerebrum(x: number, y: number, z: number): number {
  const across = Math.abs(x) * (1 + 0.14 * ramp(y, -30, 70))
  const vault = ellipsoid(across, y + 16, z - 14, 67, 86, 62)
  const floor = z + 16 - 0.22 * Math.max(0, y + 10) - 14 * ramp(Math.abs(x), 40, 0) * ramp(y, -20, -50)
  return union(intersection(vault, floor, 12), ellipsoid(across - 41, y + 14, z + 14 + 0.2 * (y + 14), 24, 44, 22), 6)
}

/** Writes every `Shape` at a point into `out`, from `at` on. */
export function shapesAt(plan: HeadPlan, x0: number, y0: number, z0: number, out: Float32Array, at: number): void {
  const { lattice, tumour } = plan
  const outline = cerebrum(x0, y0, z0)
  const cerebellum = ellipsoid(Math.abs(x0) - 17, y0 + 58, z0 + 34, 33, 31, 23)
  const stem = tube(x0, y0, z0, BRAIN_STEM)
  const brain = union(outline, cerebellum, 10)
  const cranium = union(brain, stem + 1, 10) + 2
  const face = union(ellipsoid(x0, y0 - 26, z0 + 52, 60, 54, 66), tube(x0, y0, z0, NOSE), 8)
  const skin = union(brain + 2 + SKULL_AND_SCALP_MM, union(face, tube(x0, y0, z0, NECK), 12), 10)
  const eye = 12 - norm(Math.abs(x0) - 31, y0 - 57, z0 + 30)
  out.fill(-20, at, at + SHAPE_COUNT)
  out[at + Shape.skin] = skin
  out[at + Shape.cranium] = cranium
  out[at + Shape.stemOrEye] = Math.max(stem, eye)
  if (cranium < -5) return

  // The tumour pushes its surroundings aside, and nobody is quite symmetric.
  const tx = x0 - tumour.centre[0]
  const ty = y0 - tumour.centre[1]
  const tz = z0 - tumour.centre[2]
  const push = 0.25 * Math.exp(-(tx * tx + ty * ty + tz * tz) / 650)
  const x = x0 - push * tx + 0.9 * smoothNoise(lattice, 1, x0 / 26, y0 / 26, z0 / 26)
  const y = y0 - push * ty + 1.4 * smoothNoise(lattice, 2, x0 / 14, y0 / 14, z0 / 14)
  const z = z0 - push * tz + 1.2 * smoothNoise(lattice, 3, x0 / 14, y0 / 14, z0 / 14)
  const side = Math.abs(x)

  const bridge = ellipsoid(0, y + 8, z - 8, 60, 39, 24)
  const lateral = Math.max(tube(side, y, z, LATERAL_VENTRICLE), tube(side, y, z, OCCIPITAL_HORN))
  const ventricle = Math.max(lateral, ellipsoid(x, y + 10, z - 1, 2.5, 15, 9))
  const thalamus = ellipsoid(side - 12, y + 19, z - 6, 9, 15, 9)
  const putamen = ellipsoid(side - 26 + 0.2 * y, y - 1, z - 2, 5.5, 17, 11)
  const caudate = ellipsoid(side - 15, y - 12, z - 11, 5, 11, 9)
  const nuclei = Math.max(thalamus, putamen, caudate)
  const depth = Math.min(outline, 5 + 1.3 * side + 3 * Math.max(0, bridge + 4))
  const sulcusDepth = 20 + 6 * smoothNoise(lattice, 4, x / 17, y / 17, z / 17)
  const spared = Math.max(ventricle + 7, nuclei + 5)

  out[at + Shape.cerebrum] = outline
  out[at + Shape.fold] = foldDistance(plan, x, y, z)
  out[at + Shape.belowSulcus] = Math.max(depth - Math.min(29, sulcusDepth), spared)
  out[at + Shape.midline] = x
  out[at + Shape.bridge] = bridge
  out[at + Shape.ventricle] = ventricle
  out[at + Shape.nuclei] = outline > 8 ? nuclei : Math.min(cerebellum, -outline - 2)
  out[at + Shape.tumour] =
    ellipsoid(tx, ty, tz, tumour.radiiMm[0], tumour.radiiMm[1], tumour.radiiMm[2]) +
    1.3 * smoothNoise(lattice, 5, x / 9, y / 9, z / 9)
}

/** Waves of one length sum to a labyrinth whose zero sheets lie evenly apart, as sulci do. */
function foldDistance({ foldWaves }: HeadPlan, x: number, y: number, z: number): number {
  // Looking the pattern up near the hemisphere's surface makes the sheets run inwards.
  const middle = x < 0 ? -27 : 27
  const stretch = (norm((x - middle) / 40, (y + 16) / 82, (z - 14) / 58) + 0.02) ** -0.7
  const u = FOLD_WAVENUMBER * (4 * middle + (x - middle) * stretch)
  const v = FOLD_WAVENUMBER * (y + 16) * stretch
  const w = FOLD_WAVENUMBER * (z - 14) * stretch
  let height = 0
  let du = 0
  let dv = 0
  let dw = 0
  for (let n = 0; n < foldWaves.length; n += 4) {
    const phase = foldWaves[n] * u + foldWaves[n + 1] * v + foldWaves[n + 2] * w + foldWaves[n + 3]
    const slope = Math.cos(phase)
    height += Math.sin(phase)
    du += slope * foldWaves[n]
    dv += slope * foldWaves[n + 1]
    dw += slope * foldWaves[n + 2]
  }
  return (1.25 * Math.atan2(height, norm(du, dv, dw))) / (FOLD_WAVENUMBER * stretch)
}
