import { fromColumns, type Affine } from '../../../core/geometry/affine.ts'
import { add, cross, distance, dot, length, normalise, scale, subtract } from '../../../core/geometry/vec3.ts'
import { InputError } from '../../../core/job/input-error.ts'
import { flipWorld } from '../lps.ts'
import { singleSlice } from '../volumes/image-file.ts'
import type { Frame } from './frames.ts'

/** Positions are stored as short decimals, so slices may stray from an even stack by this share of their spacing. */
const STRAY_SHARE = 0.05
const SAME_STEP_SHARE = 1e-3

/** Orders slices in space. The step between them is measured, so a tilted stack is exact. */
export function stackFrames(unordered: Frame[]): { frames: Frame[]; voxelToRas: Affine } {
  if (unordered.length < 2) throw singleSlice()
  const { along, down } = unordered[0]
  const differs = (frame: Frame): boolean =>
    distance(frame.along, along) > SAME_STEP_SHARE * length(along) ||
    distance(frame.down, down) > SAME_STEP_SHARE * length(down)
  if (unordered.some(differs))
    throw new InputError(
      'The slices of this series are not parallel, or differ in pixel size: it may be a localiser or a sweep that was ' +
        'not reconstructed. Give a series that forms one volume.',
    )
  const normal = normalise(cross(along, down))
  const frames = unordered.toSorted((a, b) => dot(a.position, normal) - dot(b.position, normal))
  const gaps = frames.slice(1).map((frame, n) => dot(subtract(frame.position, frames[n].position), normal))
  const [smallest, largest] = [Math.min(...gaps), Math.max(...gaps)]
  if (smallest < 1e-4)
    throw new InputError(
      'Several slices lie in the same place: it is a 4D series (time frames or echoes), or files are duplicated. ' +
        'Keep the slices of one volume.',
    )
  const origin = frames[0].position
  const step = scale(subtract(frames.at(-1)!.position, origin), 1 / gaps.length)
  if (frames.some(({ position }, n) => distance(position, add(origin, scale(step, n))) > STRAY_SHARE * length(step)))
    throw new InputError(
      `A slice is missing, or the slices are unevenly placed: their gaps run from ${smallest.toFixed(2)} to ` +
        `${largest.toFixed(2)} mm. Copy or export the whole series again.`,
    )
  return { frames, voxelToRas: flipWorld(fromColumns(along, down, step, origin)) }
}
