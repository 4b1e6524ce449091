// Smooths what the descriptors are made of. An image is floats with NaN where it has no data, and rows of 4n voxels.
// `planes` holds nine volumes of that size: six squared diagonal differences, the share of data around each voxel, the
// smoothed image, and scratch. Results are right from three voxels inside the box.

const DIFFERENCE_PLANES = 6
export const COVERAGE_PLANE = 6
export const SMOOTHED_PLANE = 7
const SCRATCH_PLANE = 8

/** Five taps of a Gaussian with a sigma of 0.8 voxels. */
function gaussian(farBack: v128, back: v128, centre: v128, ahead: v128, farAhead: v128): v128 {
  const near = f32x4.mul(f32x4.add(back, ahead), f32x4.splat(0.2285))
  const far = f32x4.mul(f32x4.add(farBack, farAhead), f32x4.splat(0.0219))
  return f32x4.add(f32x4.add(near, far), f32x4.mul(centre, f32x4.splat(0.4992)))
}

function zeroNaN(values: v128): v128 {
  return v128.and(values, f32x4.eq(values, values))
}

function squaredDifference(a: usize, b: usize): v128 {
  const difference = f32x4.sub(v128.load(a), v128.load(b))
  return inline.always(zeroNaN(f32x4.mul(difference, difference)))
}

function rawValue(plane: i32, at: usize, first: usize, second: usize): v128 {
  if (plane < DIFFERENCE_PLANES) return inline.always(squaredDifference(at + first, at + second))
  const values = v128.load(at)
  return v128.and(plane === COVERAGE_PLANE ? f32x4.splat(1) : values, f32x4.eq(values, values))
}

function blurAlong(target: usize, source: usize, bytes: usize, step: usize): void {
  const end = source + bytes
  for (; source < end; source += 16, target += 16) {
    const back = source - step
    const ahead = source + step
    v128.store(
      target,
      inline.always(
        gaussian(v128.load(back - step), v128.load(back), v128.load(source), v128.load(ahead), v128.load(ahead + step)),
      ),
    )
  }
}

/** The offsets of the two neighbours whose difference a plane holds: x and ±y, x and ±z, y and ±z. */
export function firstNeighbour(plane: i32, row: usize): usize {
  return plane < 4 ? 4 : row
}

export function secondNeighbour(plane: i32, row: usize, slice: usize): usize {
  const step = plane < 2 ? row : slice
  return plane & 1 ? 0 - step : step
}

export function smoothSlices(start: i32, end: i32, image: usize, planes: usize, nx: i32, ny: i32, nz: i32): void {
  const row: usize = nx << 2
  const slice: usize = row * ny
  const volume: usize = slice * nz
  for (let z = max(start, 3); z < min(end, nz - 3); z++) {
    const source = image + slice * z
    const slices = planes + slice * z
    const scratch = slices + volume * SCRATCH_PLANE
    for (let plane = 0; plane < SCRATCH_PLANE; plane++) {
      const a = firstNeighbour(plane, row)
      const b = secondNeighbour(plane, row, slice)
      const target = slices + volume * plane
      for (let offset: usize = 0; offset < slice; offset += 16) {
        const at = source + offset
        v128.store(
          target + offset,
          inline.always(
            gaussian(
              inline.always(rawValue(plane, at - 2 * slice, a, b)),
              inline.always(rawValue(plane, at - slice, a, b)),
              inline.always(rawValue(plane, at, a, b)),
              inline.always(rawValue(plane, at + slice, a, b)),
              inline.always(rawValue(plane, at + 2 * slice, a, b)),
            ),
          ),
        )
      }
      // The outer rows are left out, so that no thread reads a slice that another is writing.
      blurAlong(scratch + 2 * row, target + 2 * row, slice - 4 * row, row)
      blurAlong(target + 3 * row, scratch + 3 * row, slice - 6 * row, 4)
    }
    const smoothed = slices + volume * SMOOTHED_PLANE
    for (let at = smoothed; at < smoothed + slice; at += 16) {
      v128.store(at, f32x4.div(v128.load(at), f32x4.pmax(v128.load(at - volume), f32x4.splat(1e-6))))
    }
  }
}
