import { perAxis, type Vec3 } from '../geometry/vec3.ts'
import type { Random } from '../numeric/random.ts'
import type { NumericTensor, Tensors } from './network.ts'
import { SCORE_FEATURES, type ScoreFeatures } from './score-features.ts'

/** A sweep under a known misregistration. */
export interface ScoreExample extends ScoreFeatures {
  /** For each cell, the mean error over the patch around it. */
  readonly labelsMm: Float32Array
}

interface Window {
  readonly of: ScoreFeatures
  /** From a place in the window to the row of the cell there, or -1. */
  readonly rowAt: (x: number, y: number, z: number) => number
}

const vector = (values: ArrayLike<number>): NumericTensor => ({
  shape: [values.length],
  values: Float32Array.from(values),
})

/** Lays windows out as the network's inputs. `answers` says which cell each answer is for. */
function layOut(
  windows: readonly Window[],
  [nx, ny, nz]: Vec3,
): { inputs: Tensors; answers: [window: number, row: number][] } {
  const mask = new Float32Array(windows.length * nx * ny * nz)
  const features = new Float32Array(SCORE_FEATURES * mask.length)
  const cells: number[] = []
  const answers: [number, number][] = []
  for (let at = 0; at < mask.length; at++) {
    const window = Math.floor(at / (nx * ny * nz))
    const row = windows[window].rowAt(at % nx, Math.floor(at / nx) % ny, Math.floor(at / (nx * ny)) % nz)
    if (row < 0) continue
    mask[at] = 1
    features.set(
      windows[window].of.features.subarray(SCORE_FEATURES * row, SCORE_FEATURES * (row + 1)),
      SCORE_FEATURES * at,
    )
    cells.push(at)
    answers.push([window, row])
  }
  const box = [windows.length, nz, ny, nx]
  return {
    inputs: {
      features: { shape: [...box, SCORE_FEATURES], values: features },
      mask: { shape: [...box, 1], values: mask },
      cells: vector(cells),
    },
    answers,
  }
}

/** Its answers come in the order of the sweep's cells. */
export function wholeSweep(sweep: ScoreFeatures): Tensors {
  return layOut([{ of: sweep, rowAt: (x, y, z) => sweep.cells.rowAt(x, y, z) }], sweep.cells.size).inputs
}

/** From each example, a cube of `side` cells around a random one, with its axes flipped and swapped at random. */
export function randomCrops(examples: readonly ScoreExample[], side: number, random: Random): Tensors {
  const windows = examples.map((example): Window => {
    const centre = example.cells.placeOf(random.index(example.cells.nodes.length))
    const signs = perAxis(() => 2 * random.index(2) - 1)
    const [first, turn] = [random.index(3), 1 + random.index(2)]
    const along = (axis: number, place: Vec3): number =>
      centre[axis] + signs[axis] * (place[(first + turn * axis) % 3] - (side >> 1))
    return { of: example, rowAt: (...place) => example.cells.rowAt(along(0, place), along(1, place), along(2, place)) }
  })
  const { inputs, answers } = layOut(windows, [side, side, side])
  return { ...inputs, labelsMm: vector(answers.map(([window, row]) => examples[window].labelsMm[row])) }
}
