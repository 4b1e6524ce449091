import { length, perAxis, type Vec3 } from '../../geometry/vec3.ts'

/** The 13 steps to neighbours that lie later in memory, with their lengths in voxels. */
export function neighbourSteps(size: Vec3): { offset: number; length: number }[] {
  return Array.from({ length: 13 }, (_, n) => {
    const step = perAxis((axis) => (Math.floor((n + 14) / 3 ** axis) % 3) - 1)
    return { offset: step[0] + size[0] * (step[1] + size[1] * step[2]), length: length(step) }
  })
}
