import type { Task } from '../compute/compute.ts'
import type { Footprint } from './bulge-footprint.ts'
import type { Scores } from './scores.ts'

interface Trials {
  readonly cubes: Pick<Scores, 'radius' | 'rowLength' | 'cubeLength' | 'values' | 'variances'>
  /** Each cell's displacement without the bulge, interleaved like `vectors`. */
  readonly shifts: Float64Array
  readonly places: readonly Footprint[]
  readonly vectors: Float64Array
  /** For each place, one for each vector. */
  readonly totals: Float64Array
}

/** Scores a bulge with each of the vectors, by the scores at the nearest whole steps. Items are places. */
export const nearestTotalsTask: Task<Trials> = {
  name: 'nearest-totals',
  run: (trials, start, end) => {
    const count = trials.vectors.length / 3
    for (let place = start; place < end; place++) {
      const { cells, weights } = trials.places[place]
      const totals = trials.totals.subarray(place * count, (place + 1) * count)
      for (let n = 0; n < cells.length; n++) addCell(trials, cells[n], weights[n], totals)
    }
  },
}

function addCell({ cubes, shifts, vectors }: Trials, cell: number, weight: number, totals: Float64Array): void {
  const { radius, rowLength, cubeLength, values, variances } = cubes
  const gain = 1 / Math.sqrt(variances[cell])
  const sliceLength = rowLength * (2 * radius + 1)
  const middle = cell * cubeLength + radius * (1 + rowLength + sliceLength)
  const shiftX = 0.5 + shifts[3 * cell]
  const shiftY = 0.5 + shifts[3 * cell + 1]
  const shiftZ = 0.5 + shifts[3 * cell + 2]
  for (let v = 0; v < totals.length; v++) {
    const x = Math.floor(shiftX + weight * vectors[3 * v]) | 0
    const y = Math.floor(shiftY + weight * vectors[3 * v + 1]) | 0
    const z = Math.floor(shiftZ + weight * vectors[3 * v + 2]) | 0
    if (x * x + y * y + z * z > radius * radius) continue
    const score = values[middle + x + rowLength * y + sliceLength * z]
    // The part above zero, without a branch that would go either way by chance.
    totals[v] += gain * 0.5 * (score + Math.abs(score))
  }
}
