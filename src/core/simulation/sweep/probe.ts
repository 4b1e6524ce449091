import { fromColumns, type Affine } from '../../geometry/affine.ts'
import { add, cross, normalise, scale, type Vec3 } from '../../geometry/vec3.ts'

/** Where the probe meets the brain, in the MRI. */
export interface Craniotomy {
  readonly surface: Vec3
  readonly inward: Vec3
}

/**
 * The space that a sweep fills, in the probe's frame: x along the array, y along the sweep and z into the brain. A beam
 * is named by its `line` in the image and its `frame` in the sweep, each from -1 to 1.
 */
export interface Fan {
  readonly halfWidthMm: number
  readonly halfTravelMm: number
  /** The tangents of the outermost beams, within the image and along the sweep. */
  readonly lineSlope: number
  readonly frameSlope: number
  readonly depthMm: number
}

/** The head curves away from the probe's flat face, which is pressed in this far to keep contact. */
const PRESSED_MM = 3

export function beamPoint(fan: Fan, line: number, frame: number, rangeMm: number): Vec3 {
  const z = rangeMm / Math.sqrt(1 + (line * fan.lineSlope) ** 2 + (frame * fan.frameSlope) ** 2)
  return [line * (fan.halfWidthMm + z * fan.lineSlope), frame * (fan.halfTravelMm + z * fan.frameSlope), z]
}

/** The inverse of `beamPoint`: writes line, frame and range into `out`. */
export function beamCoordinates(fan: Fan, x: number, y: number, z: number, out: Float64Array): void {
  out[0] = x / (fan.halfWidthMm + z * fan.lineSlope)
  out[1] = y / (fan.halfTravelMm + z * fan.frameSlope)
  const lineTangent = out[0] * fan.lineSlope
  const frameTangent = out[1] * fan.frameSlope
  out[2] = z * Math.sqrt(1 + lineTangent * lineTangent + frameTangent * frameTangent)
}

/** Points on the fan's face and far end, which between them bound it. */
export function fanOutline(fan: Fan): Vec3[] {
  const steps = [-1, -0.5, 0, 0.5, 1]
  return steps.flatMap((line) =>
    steps.flatMap((frame) => [0, fan.depthMm].map((rangeMm) => beamPoint(fan, line, frame, rangeMm))),
  )
}

/** The probe's frame at a craniotomy, with its sweep running as nearly along `travel` as it can. */
export function probePose({ surface, inward }: Craniotomy, travel: Vec3, sunkMm: number): Affine {
  const across = normalise(cross(travel, inward))
  return fromColumns(across, cross(inward, across), inward, add(surface, scale(inward, PRESSED_MM + sunkMm)))
}
