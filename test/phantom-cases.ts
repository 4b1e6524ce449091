import { join } from 'node:path'
import { applyToPoint, chain, rotation, translation } from '../src/core/geometry/affine.ts'
import { rasOfIndex, voxelCount, type Grid } from '../src/core/geometry/grid.ts'
import { affineTransform, IDENTITY_TRANSFORM } from '../src/core/geometry/transform.ts'
import { add, length, scale, type Vec3 } from '../src/core/geometry/vec3.ts'
import { seededRandom } from '../src/core/numeric/random.ts'
import { writeLandmarks } from '../src/engine/formats/write-landmarks.ts'
import { writeVolume } from '../src/engine/formats/write-volume.ts'

export const anatomy = ([x, y, z]: Vec3) =>
  100 + 30 * (Math.sin(x / 4) + Math.sin(y / 5 + 1) + Math.sin(z / 3.5 + x / 9))

function paint(side: number, axes: Vec3, value: (ras: Vec3) => number) {
  const voxelToRas = chain(translation([-side / 2, -side / 2, -side / 2]), rotation(axes))
  const grid: Grid = { size: [side, side, side], voxelToRas }
  return { ...grid, voxels: Float32Array.from({ length: voxelCount(grid) }, (_, n) => value(rasOfIndex(grid, n))) }
}

/** A round sweep and an MRI of one smooth pattern, about 4 mm apart. Aligned, their values are equal. */
export function phantomCase(seed: number, noiseMm = 0) {
  const random = seededRandom(seed, 'phantom')
  const motion = chain(rotation(scale(random.direction(), 0.1)), translation(scale(random.direction(), 4)))
  const landmarks = Array.from({ length: 10 }, (_, n) => {
    const [height, turn] = [(n - 4.5) / 5, 2.4 * n]
    const us = scale(
      [Math.cos(turn) * Math.sqrt(1 - height ** 2), Math.sin(turn) * Math.sqrt(1 - height ** 2), height],
      11,
    )
    return { label: `${n + 1}`, us, mri: add(applyToPoint(motion, us), scale(random.direction(), noiseMm)) }
  })
  return {
    mri: paint(56, [0, 0, 0], anatomy),
    us: paint(44, [0.4, -0.3, 0.2], (ras) => (length(ras) < 20 ? anatomy(applyToPoint(motion, ras)) : 0)),
    usToMri: IDENTITY_TRANSFORM,
    landmarks,
    motion: affineTransform(motion),
  }
}

/** In RESECT's layout. */
export async function writePhantomCase(
  root: string,
  number: number,
  { mri, us, landmarks } = phantomCase(number, 0.4),
) {
  const at = (kind: string, name: string) => join(root, `Case${number}`, kind, `Case${number}-${name}`)
  await writeVolume(at('MRI', 'FLAIR.nii.gz'), mri)
  await writeVolume(at('US', 'US-before.nii.gz'), us)
  if (landmarks.length > 0) await writeLandmarks(at('Landmarks', 'MRI-beforeUS.tag'), landmarks)
}
