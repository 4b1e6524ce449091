import { PNG } from 'pngjs'
import type { Picture } from '../../core/display/slice-pictures.ts'

const COLOUR_TYPES = { 1: 0, 3: 2 } as const

export function encodePng({ width, height, channels, pixels }: Picture): Buffer {
  const colorType = COLOUR_TYPES[channels]
  const image = { width, height, data: Buffer.from(pixels.buffer, pixels.byteOffset, pixels.length) }
  // Trying every filter and compressing hard would cost several times as much, for a slightly smaller file.
  const options = {
    colorType,
    inputColorType: colorType,
    inputHasAlpha: false,
    filterType: 0,
    deflateLevel: 1,
    deflateStrategy: 0,
  }
  return PNG.sync.write(image as PNG, options)
}

export const pngDataUrl = (png: Buffer): string => `data:image/png;base64,${png.toString('base64')}`
