import { Evidence, type ErrorMap } from '../assessment/assessment.ts'
import type { Transform } from '../geometry/transform.ts'
import { sampleLinear, type Volume } from '../geometry/volume.ts'
import { colourAt, type ColourScale } from './colour-scales.ts'
import { noEvidenceColour } from './no-evidence.ts'
import { forEachPixel, type Slice } from './slice.ts'
import { brightness, type WindowLevel } from './window-level.ts'

/** Square, row by row: grey with one channel, RGB with three. */
export interface Picture {
  readonly sidePx: number
  readonly channels: 1 | 3
  readonly pixels: Uint8Array
}

/** High enough to read against the legend, and low enough to keep the anatomy's outlines. */
const OVERLAY_OPACITY = 0.75

export function greyPicture(slice: Slice, sliceToVolume: Transform, volume: Volume, range: WindowLevel): Picture {
  const pixels = new Uint8Array(slice.sidePx ** 2)
  forEachPixel(slice, sliceToVolume, volume, (pixel, x, y, z) => {
    pixels[pixel] = 255 * brightness(sampleLinear(volume, x, y, z, NaN), range)
  })
  return { sidePx: slice.sidePx, channels: 1, pixels }
}

/** One of a map's values in colour over a grey picture, and the marking wherever the sweep gives no evidence. */
export function overlaidPicture(
  slice: Slice,
  sliceToMap: Transform,
  map: ErrorMap,
  { valuesMm, colours }: { valuesMm: Float32Array; colours: ColourScale },
  grey: Picture,
): Picture {
  const { sidePx } = slice
  const [nx, ny, nz] = map.size
  const values = { size: map.size, voxelToRas: map.voxelToRas, voxels: valuesMm }
  const pixels = new Uint8Array(3 * sidePx ** 2)
  forEachPixel(slice, sliceToMap, map, (pixel, x, y, z) => {
    const under = grey.pixels[pixel]
    const inside = x >= -0.5 && y >= -0.5 && z >= -0.5 && x < nx - 0.5 && y < ny - 0.5 && z < nz - 0.5
    const nearest = ((x + 0.5) | 0) + nx * (((y + 0.5) | 0) + ny * ((z + 0.5) | 0))
    const evidence = inside ? map.evidence[nearest] : Evidence.outsideSweep
    if (evidence === Evidence.outsideSweep) {
      pixels[3 * pixel] = pixels[3 * pixel + 1] = pixels[3 * pixel + 2] = under
      return
    }
    // Beside a voxel without a number, interpolation gives none either.
    const colour =
      evidence === Evidence.supported
        ? colourAt(colours, sampleLinear(values, x, y, z) || valuesMm[nearest])
        : noEvidenceColour(pixel % sidePx, Math.floor(pixel / sidePx))
    for (let channel = 0; channel < 3; channel++)
      pixels[3 * pixel + channel] = under + OVERLAY_OPACITY * (colour[channel] - under)
  })
  return { sidePx, channels: 3, pixels }
}
