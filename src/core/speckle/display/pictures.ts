import type { Picture } from '../../display/slice-pictures.ts'
import { boundOf } from '../estimate.ts'
import type { SpeckleMap } from '../map/map-frame.ts'
import { windowAt } from '../map/windows.ts'
import type { Frame } from '../signal/frame.ts'
import type { RecordingInfo } from '../signal/recording.ts'
import type { Layer } from './layers.ts'

const DYNAMIC_RANGE_DB = 50

/** Width over height. A frame with no spacing is shown square. */
export function aspectOf({ samples, lines, spacingMm }: RecordingInfo): number {
  return spacingMm ? Math.min(4, Math.max(0.25, (lines * spacingMm.lines) / (samples * spacingMm.samples))) : 1
}

/** For looking at only: log-compressed, with depth running down. Its longer side is `sidePx`. */
export function bModePicture({ samples, lines, envelope }: Frame, aspect: number, sidePx: number): Picture {
  const [width, height] = [Math.min(1, aspect), Math.min(1, 1 / aspect)].map((share) => Math.round(share * sidePx))
  const decibels = new Float32Array(width * height)
  for (let x = 0; x < width; x++) {
    const line = Math.floor(((x + 0.5) * lines) / width) * samples
    for (let y = 0; y < height; y++) {
      const first = Math.floor((y * samples) / height)
      const end = Math.max(first + 1, Math.floor(((y + 1) * samples) / height))
      let sum = 0
      for (let sample = first; sample < end; sample++) sum += envelope[line + sample] || 0
      decibels[y * width + x] = 20 * Math.log10(sum / (end - first))
    }
  }
  const sorted = decibels.filter((value, at) => at % 37 === 0 && value > -Infinity).sort()
  // Speckle with no bright reflector in it is shown mid-grey.
  const white = Math.max(sorted[Math.floor(0.999 * sorted.length)], sorted[sorted.length >> 1] + DYNAMIC_RANGE_DB / 2)
  const black = white - DYNAMIC_RANGE_DB
  const grey = new Uint8ClampedArray(decibels.map((value) => (255 * (value - black)) / DYNAMIC_RANGE_DB))
  return { width, height, channels: 1, pixels: new Uint8Array(grey.buffer) }
}

/** Each window's colour at its middle, over the B-mode picture. Textures mark what colour alone would overstate. */
export function mapPicture(
  bMode: Picture,
  { samples, lines }: RecordingInfo,
  map: SpeckleMap,
  layer: Layer,
  opacity: number,
): Picture {
  const { width, height } = bMode
  const {
    parameter,
    range: [least, most],
    colours,
  } = layer
  const { value, low, high, [layer.quantity]: shown } = map.predictions[parameter]
  const pixels = new Uint8Array(3 * width * height)
  for (let y = 0, pixel = 0; y < height; y++) {
    for (let x = 0; x < width; x++, pixel++) {
      const grey = bMode.pixels[pixel]
      pixels[3 * pixel] = pixels[3 * pixel + 1] = pixels[3 * pixel + 2] = grey
      const at = windowAt(map, ((y + 0.5) * samples) / height, ((x + 0.5) * lines) / width)
      if (at < 0 || Number.isNaN(shown[at])) continue
      const isDot = x % 8 < 2 && y % 8 < 2 && boundOf(parameter, value[at], low[at], high[at]) !== null
      const isMarked = isDot || (map.flags[at] > 0 && (x + y) % 10 < 2)
      const share = Math.min(1, (shown[at] - least) / (most - least))
      const colour = colours[Math.round(Math.max(0, share) * (colours.length - 1))]
      for (let channel = 0; channel < 3; channel++)
        pixels[3 * pixel + channel] = grey + opacity * ((isMarked ? (share > 0.5 ? 0 : 255) : colour[channel]) - grey)
    }
  }
  return { width, height, channels: 3, pixels }
}
