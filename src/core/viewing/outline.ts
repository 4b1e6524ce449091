import type { Transform } from '../geometry/transform.ts'
import { add, scale, type Vec3 } from '../geometry/vec3.ts'
import type { Volume } from '../geometry/volume.ts'
import { contour, type Segment } from './contours.ts'
import { blurred, rasterOf } from './raster.ts'
import { towardsViewer, type PlaneAxes } from './slice-frame.ts'

const SAMPLES_ACROSS = 64

/** Rings around what is not zero in a volume, on `count` parallel planes that span a ball. */
export function outlineRings(
  volume: Volume,
  toVolume: Transform,
  axes: PlaneAxes,
  { centre, radiusMm }: { centre: Vec3; radiusMm: number },
  count: number,
): Segment[] {
  const mmPerPixel = (2.2 * radiusMm) / SAMPLES_ACROSS
  return Array.from({ length: count }, (_, ring) => {
    const through = add(centre, scale(towardsViewer(axes), radiusMm * ((2 * ring + 1) / count - 1)))
    const frame = { ...axes, centre: through, mmPerPixel, width: SAMPLES_ACROSS, height: SAMPLES_ACROSS }
    const values = rasterOf(volume, frame, toVolume, 'nearest').values.map((value) => Number(value > 0))
    return contour(blurred({ frame, values }, mmPerPixel), 0.5)
  }).flat()
}
