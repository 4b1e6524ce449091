import { project, rasAt, type SliceFrame } from '../../core/viewing/slice-frame.ts'

const staging = new OffscreenCanvas(1, 1).getContext('2d')!

/** A tile's left, top, width and height in the pixels of the frame that it lies in. */
export function boxOf(frame: SliceFrame, tile: SliceFrame): [number, number, number, number] {
  const { x, y } = project(frame, rasAt(tile, 0, 0))
  const factor = tile.mmPerPixel / frame.mmPerPixel
  // Without rounding, a tile that matches the frame's pixels would still be interpolated.
  const exact = (pixels: number): number => Math.round(pixels * 1024) / 1024
  return [exact(x), exact(y), exact(tile.width * factor), exact(tile.height * factor)]
}

export function drawTile(
  context: CanvasRenderingContext2D,
  frame: SliceFrame,
  tile: SliceFrame,
  image: ImageData,
): void {
  Object.assign(staging.canvas, { width: image.width, height: image.height })
  staging.putImageData(image, 0, 0)
  context.drawImage(staging.canvas, ...boxOf(frame, tile))
}
