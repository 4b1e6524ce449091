import { Evidence, type ErrorMap } from '../assessment/assessment.ts'
import { rasToVoxel, type Grid } from '../geometry/grid.ts'
import { subtract } from '../geometry/vec3.ts'
import type { Raster } from '../viewing/raster.ts'
import { rasAt, type SliceFrame } from '../viewing/slice-frame.ts'
import { colourAt, type ColourScale } from './colour-scales.ts'
import { noEvidenceColour } from './no-evidence.ts'
import { brightness, type WindowLevel } from './window-level.ts'

/** Row by row: grey with one channel, RGB with three. */
export interface Picture {
  readonly width: number
  readonly height: number
  readonly channels: 1 | 3
  readonly pixels: Uint8Array
}

/** High enough to read against the legend, and low enough to keep the anatomy's outlines. */
const OVERLAY_OPACITY = 0.7

export function greyPicture({ frame: { width, height }, values }: Raster, range: WindowLevel): Picture {
  const pixels = new Uint8Array(values.length)
  for (let pixel = 0; pixel < values.length; pixel++) pixels[pixel] = 255 * brightness(values[pixel], range)
  return { width, height, channels: 1, pixels }
}

/** For each pixel, the index of the map's nearest voxel, or -1 beyond the map. One pass serves all of the map's values. */
export function nearestVoxels(map: Grid, frame: SliceFrame): Int32Array {
  const [origin, right, below] = [rasAt(frame, 0.5, 0.5), rasAt(frame, 1.5, 0.5), rasAt(frame, 0.5, 1.5)].map((ras) =>
    rasToVoxel(map, ras),
  )
  const [[x, y, z], [xi, yi, zi], [xj, yj, zj]] = [origin, subtract(right, origin), subtract(below, origin)]
  const [nx, ny, nz] = map.size
  const indices = new Int32Array(frame.width * frame.height)
  for (let row = 0, pixel = 0; row < frame.height; row++) {
    for (let column = 0; column < frame.width; column++) {
      const i = Math.round(x + column * xi + row * xj)
      const j = Math.round(y + column * yi + row * yj)
      const k = Math.round(z + column * zi + row * zj)
      indices[pixel++] = i >= 0 && j >= 0 && k >= 0 && i < nx && j < ny && k < nz ? i + nx * (j + ny * k) : -1
    }
  }
  return indices
}

/** One of a map's values in colour over a grey picture, with the marking wherever the sweep gives no evidence. */
export function overlaidPicture(
  { width, height, pixels: greys }: Picture,
  voxels: Int32Array,
  { evidence }: ErrorMap,
  valuesMm: Float32Array,
  colours: ColourScale,
): Picture {
  const pixels = new Uint8Array(3 * voxels.length)
  for (let pixel = 0; pixel < voxels.length; pixel++) {
    const under = greys[pixel]
    const voxel = voxels[pixel]
    if (voxel < 0 || evidence[voxel] === Evidence.outsideSweep) {
      pixels[3 * pixel] = pixels[3 * pixel + 1] = pixels[3 * pixel + 2] = under
      continue
    }
    const colour =
      evidence[voxel] === Evidence.supported
        ? colourAt(colours, valuesMm[voxel])
        : noEvidenceColour(pixel % width, Math.floor(pixel / width))
    for (let channel = 0; channel < 3; channel++)
      pixels[3 * pixel + channel] = under + OVERLAY_OPACITY * (colour[channel] - under)
  }
  return { width, height, channels: 3, pixels }
}
