import type { Vec3 } from '../geometry/vec3.ts'

/** The occupied nodes of a lattice. Whatever is known about them is stored in rows, in the order of `nodes`. */
export class SparseLattice {
  private readonly rows: Int32Array

  constructor(
    readonly size: Vec3,
    readonly nodes: readonly number[],
  ) {
    this.rows = new Int32Array(size[0] * size[1] * size[2]).fill(-1)
    nodes.forEach((node, row) => (this.rows[node] = row))
  }

  /** -1 where the lattice is empty, or has ended. */
  rowAt(x: number, y: number, z: number): number {
    const { size } = this
    const inside = x >= 0 && y >= 0 && z >= 0 && x < size[0] && y < size[1] && z < size[2]
    return inside ? this.rows[x + size[0] * (y + size[1] * z)] : -1
  }

  placeOf(row: number): Vec3 {
    const [nx, ny] = this.size
    const node = this.nodes[row]
    return [node % nx, Math.floor(node / nx) % ny, Math.floor(node / (nx * ny))]
  }

  /** Trilinear between the occupied nodes around a point, for rows as wide as `into`. False when there are none. */
  interpolate(values: Float32Array, point: Vec3, into: Float32Array): boolean {
    const i = Math.floor(point[0])
    const j = Math.floor(point[1])
    const k = Math.floor(point[2])
    let total = 0
    into.fill(0)
    for (let corner = 0; corner < 8; corner++) {
      const x = i + (corner & 1)
      const y = j + ((corner >> 1) & 1)
      const z = k + (corner >> 2)
      const row = this.rowAt(x, y, z)
      if (row < 0) continue
      const weight = (1 - Math.abs(x - point[0])) * (1 - Math.abs(y - point[1])) * (1 - Math.abs(z - point[2])) + 1e-9
      total += weight
      for (let n = 0; n < into.length; n++) into[n] += weight * values[row * into.length + n]
    }
    if (total > 0) for (let n = 0; n < into.length; n++) into[n] /= total
    return total > 0
  }
}
