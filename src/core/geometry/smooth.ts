import type { Vec3 } from './vec3.ts'

/** Blurs a lattice of `channels` interleaved values in place, with a Gaussian of `sigma` nodes and zero beyond the faces. */
export function smoothLattice(values: Float32Array, size: Vec3, sigma: number, channels = 1): void {
  const radius = Math.ceil(2.5 * sigma)
  const curve = Float64Array.from({ length: 2 * radius + 1 }, (_, tap) =>
    Math.exp(-((tap - radius) ** 2) / (2 * sigma ** 2)),
  )
  const total = curve.reduce((sum, weight) => sum + weight)
  const weights = curve.map((weight) => weight / total)
  let stride = channels
  for (const count of size) {
    const block = new Float32Array(stride * count)
    for (let start = 0; start < values.length; start += block.length) {
      block.set(values.subarray(start, start + block.length))
      values.fill(0, start, start + block.length)
      for (let tap = 0; tap < weights.length; tap++)
        addShifted(values, start, block, (tap - radius) * stride, weights[tap])
    }
    stride *= count
  }
}

function addShifted(target: Float32Array, start: number, block: Float32Array, shift: number, weight: number): void {
  const end = Math.min(block.length, block.length - shift)
  for (let at = Math.max(0, -shift); at < end; at++) target[start + at] += weight * block[at + shift]
}
