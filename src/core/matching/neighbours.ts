import { voxelCount, voxelOfIndex } from '../geometry/grid.ts'
import type { Cells } from './cells.ts'

export interface Neighbour {
  readonly cell: number
  readonly weight: number
}

const REACH_SIGMAS = 2.3

/** For each cell, the cells around it (itself included) with their Gaussian weights. */
export function neighbourhoods({ lattice, nodes, cellMm }: Cells, sigmaMm: number): Neighbour[][] {
  const [nx, ny, nz] = lattice.size
  const cellOfNode = new Int32Array(voxelCount(lattice)).fill(-1)
  nodes.forEach((node, cell) => (cellOfNode[node] = cell))
  const sigma = sigmaMm / cellMm
  const reach = Math.floor(REACH_SIGMAS * sigma)
  return nodes.map((node) => {
    const [i, j, k] = voxelOfIndex(lattice, node)
    const around: Neighbour[] = []
    for (let z = Math.max(0, k - reach); z <= Math.min(nz - 1, k + reach); z++) {
      for (let y = Math.max(0, j - reach); y <= Math.min(ny - 1, j + reach); y++) {
        for (let x = Math.max(0, i - reach); x <= Math.min(nx - 1, i + reach); x++) {
          const cell = cellOfNode[x + nx * (y + ny * z)]
          const squared = ((x - i) ** 2 + (y - j) ** 2 + (z - k) ** 2) / sigma ** 2
          if (cell >= 0 && squared <= REACH_SIGMAS ** 2) around.push({ cell, weight: Math.exp(-squared / 2) })
        }
      }
    }
    return around
  })
}

/** The standard deviation of a neighbourhood's weighted sum of scores in a wrong match; infinite when it has none. */
export function pooledSpread(around: readonly Neighbour[], variances: Float32Array): number {
  return Math.sqrt(around.reduce((sum, { cell, weight }) => sum + weight ** 2 * variances[cell], 0)) || Infinity
}
