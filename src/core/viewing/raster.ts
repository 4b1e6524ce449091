import { fromColumns } from '../geometry/affine.ts'
import { resampleSlices, type Interpolation } from '../geometry/resample-slices.ts'
import { IDENTITY_TRANSFORM, type Transform } from '../geometry/transform.ts'
import { scale } from '../geometry/vec3.ts'
import type { Volume } from '../geometry/volume.ts'
import { rasAt, towardsViewer, type SliceFrame } from './slice-frame.ts'

/** A value at the centre of each of a frame's pixels, row by row from the top. */
export interface Raster {
  readonly frame: SliceFrame
  readonly values: Float32Array
}

/** Zero outside the volume. */
export function rasterOf(
  source: Volume,
  frame: SliceFrame,
  frameToSource: Transform = IDENTITY_TRANSFORM,
  interpolation: Interpolation = 'linear',
): Raster {
  const { right, up, mmPerPixel, width, height } = frame
  const voxelToRas = fromColumns(
    scale(right, mmPerPixel),
    scale(up, -mmPerPixel),
    towardsViewer(frame),
    rasAt(frame, 0.5, 0.5),
  )
  const values = new Float32Array(width * height)
  const target = { size: [width, height, 1] as const, voxelToRas, voxels: values }
  resampleSlices({ source, target, targetToSource: frameToSource, interpolation })
  return { frame, values }
}

/** A Gaussian blur, with the border's values repeated beyond it. NaN spreads. */
export function blurred({ frame, values }: Raster, sigmaMm: number): Raster {
  const sigma = sigmaMm / frame.mmPerPixel
  const reach = Math.ceil(2.5 * sigma)
  const bell = Array.from({ length: 2 * reach + 1 }, (_, tap) => Math.exp(-0.5 * ((tap - reach) / sigma) ** 2))
  const total = bell.reduce((sum, weight) => sum + weight)
  // Each pass blurs along the rows and transposes.
  const pass = (source: Float32Array, width: number, height: number): Float32Array => {
    const target = new Float32Array(source.length)
    for (let y = 0; y < height; y++) {
      for (let x = 0; x < width; x++) {
        let sum = 0
        for (let tap = 0; tap < bell.length; tap++)
          sum += bell[tap] * source[y * width + Math.min(width - 1, Math.max(0, x + tap - reach))]
        target[x * height + y] = sum / total
      }
    }
    return target
  }
  return { frame, values: pass(pass(values, frame.width, frame.height), frame.height, frame.width) }
}
