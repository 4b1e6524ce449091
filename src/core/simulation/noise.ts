import { sharedArray } from '../compute/compute.ts'
import type { Random } from '../numeric/random.ts'

const PERIOD = 64
const WRAP = PERIOD - 1
/** Interpolation shrinks the lattice's spread by this much on average. */
const INTERPOLATED_SPREAD = 0.64

/** A near-normal number that depends only on its arguments, so that any thread can draw it for any voxel. */
export function whiteNoise(key: number, index: number): number {
  let bits = Math.imul(index ^ key, 0x9e3779b1)
  bits = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b)
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35)
  bits ^= bits >>> 16
  return ((bits & 255) + ((bits >>> 8) & 255) + ((bits >>> 16) & 255) + (bits >>> 24) - 510) / 147.8
}

export const noiseKey = (random: Random): number => random.index(2 ** 30)

export function noiseLattice(random: Random): Float32Array {
  const key = noiseKey(random)
  const lattice = sharedArray(Float32Array, PERIOD ** 3)
  for (let node = 0; node < lattice.length; node++) lattice[node] = whiteNoise(key, node) / INTERPOLATED_SPREAD
  return lattice
}

/** Smooth noise of about unit variance, with features one unit across. Each `stream` is a different field. */
export function smoothNoise(lattice: Float32Array, stream: number, x: number, y: number, z: number): number {
  const i = Math.floor(x)
  const j = Math.floor(y)
  const k = Math.floor(z)
  const fx = ease(x - i)
  const fy = ease(y - j)
  const fz = ease(z - k)
  const x0 = (i + 23 * stream) & WRAP
  const x1 = (x0 + 1) & WRAP
  const y0 = ((j + 37 * stream) & WRAP) * PERIOD
  const y1 = ((j + 37 * stream + 1) & WRAP) * PERIOD
  const z0 = ((k + 11 * stream) & WRAP) * PERIOD * PERIOD
  const z1 = ((k + 11 * stream + 1) & WRAP) * PERIOD * PERIOD
  const gx = 1 - fx
  const near =
    (lattice[x0 + y0 + z0] * gx + lattice[x1 + y0 + z0] * fx) * (1 - fy) +
    (lattice[x0 + y1 + z0] * gx + lattice[x1 + y1 + z0] * fx) * fy
  const far =
    (lattice[x0 + y0 + z1] * gx + lattice[x1 + y0 + z1] * fx) * (1 - fy) +
    (lattice[x0 + y1 + z1] * gx + lattice[x1 + y1 + z1] * fx) * fy
  return near + (far - near) * fz
}

function ease(t: number): number {
  return t * t * (3 - 2 * t)
}

/** Rises smoothly from 0 at `from` to 1 at `to`, which may lie on either side. */
export function ramp(value: number, from: number, to: number): number {
  const t = (value - from) / (to - from)
  return t <= 0 ? 0 : t >= 1 ? 1 : ease(t)
}
