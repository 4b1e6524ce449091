import type { Grid } from './grid.ts'
import { perAxis, type Vec3 } from './vec3.ts'

export type Voxels = Uint8Array | Int8Array | Uint16Array | Int16Array | Uint32Array | Int32Array | Float32Array

/** A scalar image. The voxels hold real values: a file's scaling is already applied. */
export interface Volume<T extends Voxels = Voxels> extends Grid {
  readonly voxels: T
}

/** RAS millimetre vectors on a grid, with x, y and z interleaved. */
export interface VectorField extends Grid {
  readonly vectors: Float32Array | Float64Array
}

/** Trilinear interpolation at voxel coordinates. The outer voxels extend by half a voxel; beyond that is `outside`. */
export function sampleLinear(volume: Volume, x: number, y: number, z: number, outside = 0): number {
  const { voxels, size } = volume
  const nx = size[0]
  const ny = size[1]
  const nz = size[2]
  if (!(x >= -0.5 && y >= -0.5 && z >= -0.5 && x <= nx - 0.5 && y <= ny - 0.5 && z <= nz - 0.5)) return outside
  const i = x | 0
  const j = y | 0
  const k = z | 0
  const fx = Math.max(0, x - i)
  const fy = Math.max(0, y - j)
  const fz = Math.max(0, z - k)
  const dx = i < nx - 1 ? 1 : 0
  const dy = j < ny - 1 ? nx : 0
  const dz = k < nz - 1 ? nx * ny : 0
  const at = i + nx * (j + ny * k)
  const near = lerp(lerp(voxels[at], voxels[at + dx], fx), lerp(voxels[at + dy], voxels[at + dy + dx], fx), fy)
  const up = at + dz
  const far = lerp(lerp(voxels[up], voxels[up + dx], fx), lerp(voxels[up + dy], voxels[up + dy + dx], fx), fy)
  return lerp(near, far, fz)
}

function lerp(from: number, to: number, fraction: number): number {
  return from + (to - from) * fraction
}

/** The first and last voxel along each axis whose value passes the test, or null when none does. */
export function occupiedBounds(
  { size, voxels }: Volume,
  test: (value: number) => boolean,
): { low: Vec3; high: Vec3 } | null {
  const occupied = size.map((count) => new Uint8Array(count))
  const [xs, ys, zs] = occupied
  for (let k = 0, at = 0; k < size[2]; k++) {
    for (let j = 0; j < size[1]; j++) {
      for (let i = 0; i < size[0]; i++) if (test(voxels[at++])) xs[i] = ys[j] = zs[k] = 1
    }
  }
  if (!xs.includes(1)) return null
  return { low: perAxis((axis) => occupied[axis].indexOf(1)), high: perAxis((axis) => occupied[axis].lastIndexOf(1)) }
}
