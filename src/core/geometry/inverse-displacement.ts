import { applyToVector, fromColumns, invertAffine } from './affine.ts'
import { extendedDisplacement, type Displacement } from './displacement.ts'
import { add, length, perAxis, scale, subtract, type Vec3 } from './vec3.ts'

const TOLERANCE_MM = 1e-4
const MAX_STEPS = 50
const DIFFERENCE_MM = 1e-3
const STEP_SHARES = [1, 1 / 2, 1 / 4, 1 / 16, 1 / 64]

interface Guess {
  readonly point: Vec3
  /** From where the point lands to the target. */
  readonly miss: Vec3
  readonly missMm: number
}

/**
 * Finds the point that a displacement takes to a target. Near its edge a target can have two sources, one moved out of
 * the field and one unmoved outside it: the first is taken. Where the field folds or tears, the nearest miss is.
 */
export function inverseMapper(displacement: Displacement): (target: Vec3) => Vec3 {
  const { at, isDefinedAt } = extendedDisplacement(displacement)
  return (target) => {
    const guessAt = (point: Vec3): Guess => {
      const miss = subtract(target, add(point, at(point)))
      return { point, miss, missMm: length(miss) }
    }
    const { point } = refine(guessAt(target), guessAt)
    return isDefinedAt(point) || isDefinedAt(target) ? point : target
  }
}

/** Moving by the miss is cheap and enough for a gentle warp. It diverges where tissue is stretched twofold. */
function refine(start: Guess, guessAt: (point: Vec3) => Guess): Guess {
  let best = start
  for (let step = 0; step < MAX_STEPS && best.missMm > TOLERANCE_MM; step++) {
    const plain = guessAt(add(best.point, best.miss))
    const next = plain.missMm < best.missMm / 2 ? plain : (newtonStep(best, guessAt) ?? plain)
    if (!(next.missMm < best.missMm)) break
    best = next
  }
  return best
}

function newtonStep({ point, miss, missMm }: Guess, guessAt: (point: Vec3) => Guess): Guess | null {
  const [x, y, z] = [0, 1, 2].map((axis) => {
    const nudged = guessAt(perAxis((n) => point[n] + (n === axis ? DIFFERENCE_MM : 0)))
    return scale(subtract(miss, nudged.miss), 1 / DIFFERENCE_MM)
  })
  const step = applyToVector(invertAffine(fromColumns(x, y, z, [0, 0, 0])), miss)
  for (const share of STEP_SHARES) {
    const guess = guessAt(add(point, scale(step, share)))
    if (guess.missMm < missMm) return guess
  }
  return null
}
