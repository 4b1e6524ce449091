import { distance, length, perAxis, vectorAt, type Vec3 } from '../geometry/vec3.ts'
import { scoreIndex, type Scores } from '../matching/scores.ts'

/** The outer radius of each shell of displacements. */
const SHELLS_MM = [0, 3, 4.5, 6.5, 9]
export const FEATURES_PER_SCALE = SHELLS_MM.length + 5
/** Leaves a step beyond the last shell, to place a peak between steps. */
export const SCORE_RADIUS_MM = 10
/** How far a window's displacement is expected to lie from that of the wider window around it. */
const GUIDE_SIGMA_MM = 2
/** Bring the features to about unit size. */
const [LENGTH_UNIT_MM, LENGTH_MIDDLE_MM] = [2, 4]

/** `gain` turns the cube's scores into standard deviations of chance. Returns the displacement that guides the next scale. */
export type ScoreReader = (cube: Float32Array, gain: number, guide: Vec3 | null, features: Float32Array) => Vec3

/**
 * Sums up a cube of scores: how the best score falls off with distance from the registration, how strong the peak is, and
 * how far off it lies, both freely and near the guide. No feature has a direction, so flipping a sweep changes none.
 */
export function scoreReader(scores: Scores): ScoreReader {
  const { step } = scores.cells
  const steps = Array.from({ length: 2 * scores.radius + 1 }, (_, n) => n - scores.radius)
  // Nearest first, so that of equal scores the smallest displacement wins.
  const ball = steps
    .flatMap((z) => steps.flatMap((y) => steps.map((x): Vec3 => [x, y, z])))
    .filter((place) => step * length(place) <= SHELLS_MM.at(-1)!)
    .toSorted((a, b) => length(a) - length(b))
  const indices = Int32Array.from(ball, (place) => scoreIndex(scores, ...place))
  const shells = Uint8Array.from(ball, (place) => SHELLS_MM.findIndex((radius) => step * length(place) <= radius))
  const placesMm = Float64Array.from(ball.flat(), (steps) => step * steps)
  const strides = [1, scores.rowLength, scores.rowLength * steps.length]
  const shellBest = new Float64Array(SHELLS_MM.length)

  return (cube, gain, guide, features) => {
    const pull = guide ? 1 / (2 * GUIDE_SIGMA_MM ** 2) : 0
    const towards = guide ?? [0, 0, 0]
    const [gx, gy, gz] = towards
    let [free, guided, peak, guidedBest] = [0, 0, -Infinity, -Infinity]
    shellBest.fill(-Infinity)
    for (let n = 0; n < indices.length; n++) {
      const score = gain * cube[indices[n]]
      if (score > shellBest[shells[n]]) shellBest[shells[n]] = score
      if (score > peak) [free, peak] = [n, score]
      if (score <= guidedBest) continue
      const x = placesMm[3 * n] - gx
      const y = placesMm[3 * n + 1] - gy
      const z = placesMm[3 * n + 2] - gz
      const penalised = score - pull * (x * x + y * y + z * z)
      if (penalised > guidedBest) [guided, guidedBest] = [n, penalised]
    }

    // The top of a parabola through the neighbours on each axis.
    const refine = (n: number, weight: number): Vec3 =>
      perAxis((axis) => {
        const place = vectorAt(placesMm, n)[axis]
        const at = (side: number): number =>
          gain * cube[indices[n] + side * strides[axis]] - weight * (place + side * step - towards[axis]) ** 2
        const bend = 2 * at(0) - at(-1) - at(1)
        return place + (bend > 0 ? step * Math.max(-0.5, Math.min(0.5, (at(1) - at(-1)) / (2 * bend))) : 0)
      })
    const [freeMm, guidedMm] = [refine(free, 0), refine(guided, pull)]
    const share = (score: number): number => (2 * (peak - score)) / (1 + Math.abs(peak))
    shellBest.forEach((score, shell) => (features[shell] = share(score)))
    features.set(
      [
        share(gain * cube[indices[guided]]),
        Math.log1p(Math.max(0, peak)) - 1,
        (length(freeMm) - LENGTH_MIDDLE_MM) / LENGTH_UNIT_MM,
        (length(guidedMm) - LENGTH_MIDDLE_MM) / LENGTH_UNIT_MM,
        distance(guidedMm, guide ?? guidedMm) / LENGTH_UNIT_MM,
      ],
      SHELLS_MM.length,
    )
    return guidedMm
  }
}
