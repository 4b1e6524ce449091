import { length, perAxis, type Vec3 } from '../../geometry/vec3.ts'
import type { Volume } from '../../geometry/volume.ts'

/** Blurs a volume in place by passes of 1-2-1 along each axis. Rows wrap round, so leave a margin. */
export function soften({ size, voxels }: Volume<Float32Array>, passes: number): void {
  const before = new Float32Array(voxels.length)
  const strides = [1, size[0], size[0] * size[1]]
  for (let pass = 0; pass < 3 * passes; pass++) {
    const stride = strides[pass % 3]
    before.set(voxels)
    for (let at = stride; at < voxels.length - stride; at++)
      voxels[at] = 0.5 * before[at] + 0.25 * (before[at - stride] + before[at + stride])
  }
}

/** The 13 steps to neighbours that lie later in memory, with their lengths in voxels. */
export function neighbourSteps(size: Vec3): { offset: number; length: number }[] {
  return Array.from({ length: 13 }, (_, n) => {
    const step = perAxis((axis) => (Math.floor((n + 14) / 3 ** axis) % 3) - 1)
    return { offset: step[0] + size[0] * (step[1] + size[1] * step[2]), length: length(step) }
  })
}
