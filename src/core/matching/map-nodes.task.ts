import type { Task } from '../compute/compute.ts'
import type { Grid } from '../geometry/grid.ts'
import { rowMapper } from '../geometry/row-mapper.ts'
import type { Transform } from '../geometry/transform.ts'

/** Tabulates where a transform takes each node, as x, y, z and zero. Items are slices. */
export const mapNodesTask: Task<{ nodes: Grid; transform: Transform; table: Float32Array }> = {
  name: 'map-nodes',
  run: ({ nodes, transform, table }, start, end) => {
    const mapRow = rowMapper(nodes, transform)
    const [nx, ny] = nodes.size
    for (let row = start * ny; row < end * ny; row++) {
      const points = mapRow(row % ny, Math.floor(row / ny))
      for (let i = 0, at = 4 * nx * row; i < 3 * nx; i += 3, at += 4) {
        table[at] = points[i]
        table[at + 1] = points[i + 1]
        table[at + 2] = points[i + 2]
      }
    }
  },
}
