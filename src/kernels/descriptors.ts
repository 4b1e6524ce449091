// A descriptor is 24 int16: twelve self-similarities (MIND-SSC), five numbers for the orientation of a ridge of either
// sign, the ridge's sign, and padding. Four voxels are described at once, one in each lane.
import { COVERAGE_PLANE, firstNeighbour, secondNeighbour, SMOOTHED_PLANE } from './smoothing'

export const DESCRIPTOR_BYTES: usize = 48
const UNIT: f32 = 128
/** Voxels this near the box's faces have neighbours that were not smoothed. */
const BORDER = 4
const LEAST_COVERAGE: f32 = 0.9

function times(values: v128, factor: f32): v128 {
  return f32x4.mul(values, f32x4.splat(factor))
}

function dot3(ax: v128, ay: v128, az: v128, bx: v128, by: v128, bz: v128): v128 {
  return f32x4.add(f32x4.add(f32x4.mul(ax, bx), f32x4.mul(ay, by)), f32x4.mul(az, bz))
}

/** (1 - t / 8)^8, which is close to exp(-t). */
function decay(t: v128): v128 {
  let value = f32x4.pmax(f32x4.sub(f32x4.splat(1), times(t, 0.125)), f32x4.splat(0))
  value = f32x4.mul(value, value)
  value = f32x4.mul(value, value)
  return f32x4.mul(value, value)
}

/** Rounds two channels into the halves of each lane. Adding 1.5 * 2^23 leaves the integer in a float's low bits. */
function packPair(low: v128, high: v128): v128 {
  const magic = f32x4.splat(12582912)
  const lowBits = v128.and(f32x4.add(times(low, UNIT), magic), i32x4.splat(0xffff))
  return v128.or(lowBits, i32x4.shl(f32x4.add(times(high, UNIT), magic), 16))
}

function accumulate(at: usize, values: v128): void {
  v128.store(at, i16x8.add(v128.load(at), values))
}

/** Adds eight channels of four voxels to their descriptors. With a shift of 1, pairs of voxels share one. */
function addChannels(out: usize, shift: i32, valid: v128, a: v128, b: v128, c: v128, d: v128): void {
  a = v128.and(a, valid)
  b = v128.and(b, valid)
  c = v128.and(c, valid)
  d = v128.and(d, valid)
  const abLow = i32x4.shuffle(a, b, 0, 4, 1, 5)
  const abHigh = i32x4.shuffle(a, b, 2, 6, 3, 7)
  const cdLow = i32x4.shuffle(c, d, 0, 4, 1, 5)
  const cdHigh = i32x4.shuffle(c, d, 2, 6, 3, 7)
  accumulate(out, i32x4.shuffle(abLow, cdLow, 0, 1, 4, 5))
  accumulate(out + (1 >> shift) * DESCRIPTOR_BYTES, i32x4.shuffle(abLow, cdLow, 2, 3, 6, 7))
  accumulate(out + (2 >> shift) * DESCRIPTOR_BYTES, i32x4.shuffle(abHigh, cdHigh, 0, 1, 4, 5))
  accumulate(out + (3 >> shift) * DESCRIPTOR_BYTES, i32x4.shuffle(abHigh, cdHigh, 2, 3, 6, 7))
}

function secondDerivative(at: usize, step: usize): v128 {
  return f32x4.sub(f32x4.add(v128.load(at - step), v128.load(at + step)), times(v128.load(at), 2))
}

function mixedDerivative(at: usize, a: usize, b: usize): v128 {
  const along = f32x4.add(v128.load(at + a + b), v128.load(at - a - b))
  return times(f32x4.sub(along, f32x4.add(v128.load(at + a - b), v128.load(at - a + b))), 0.25)
}

/** Writes three packed pairs: the traceless part of the squared Hessian, and the Laplacian, both softly normalised. */
function describeRidge(pairs: usize, at: usize, row: usize, slice: usize, floor: v128): void {
  const xx = secondDerivative(at, 4)
  const yy = secondDerivative(at, row)
  const zz = secondDerivative(at, slice)
  const xy = mixedDerivative(at, 4, row)
  const xz = mixedDerivative(at, 4, slice)
  const yz = mixedDerivative(at, row, slice)
  const squareX = dot3(xx, xy, xz, xx, xy, xz)
  const squareY = dot3(xy, yy, yz, xy, yy, yz)
  const squareZ = dot3(xz, yz, zz, xz, yz, zz)
  const inPlane = f32x4.add(squareX, squareY)
  const gain = f32x4.div(f32x4.splat(1), f32x4.add(f32x4.add(inPlane, squareZ), floor))
  const mixedGain = times(gain, 1.4142)
  const laplacian = f32x4.add(f32x4.add(xx, yy), zz)
  const sign = f32x4.div(laplacian, f32x4.sqrt(f32x4.add(f32x4.mul(laplacian, laplacian), floor)))
  const flattening = f32x4.mul(f32x4.sub(inPlane, times(squareZ, 2)), times(gain, 0.40825))
  v128.store(pairs, packPair(f32x4.mul(f32x4.sub(squareX, squareY), times(gain, 0.7071)), flattening))
  v128.store(
    pairs,
    packPair(f32x4.mul(dot3(xx, xy, xz, xy, yy, yz), mixedGain), f32x4.mul(dot3(xx, xy, xz, xz, yz, zz), mixedGain)),
    16,
  )
  v128.store(pairs, packPair(f32x4.mul(dot3(xy, yy, yz, xz, yz, zz), mixedGain), sign), 32)
}

/** Writes six packed pairs, using twelve vectors of room. */
function describeSelfSimilarity(pairs: usize, at: usize, row: usize, slice: usize, volume: usize, floor: v128): void {
  let least = f32x4.splat(Infinity)
  let total = f32x4.splat(0)
  for (let plane = 0; plane < 6; plane++, at += volume) {
    const near = v128.load(at)
    const opposite = v128.load(at - firstNeighbour(plane, row) - secondNeighbour(plane, row, slice))
    v128.store(pairs + 32 * plane, near)
    v128.store(pairs + 32 * plane, opposite, 16)
    least = f32x4.pmin(least, f32x4.pmin(near, opposite))
    total = f32x4.add(total, f32x4.add(near, opposite))
  }
  const gain = f32x4.div(f32x4.splat(1), f32x4.add(f32x4.sub(times(total, 1.0 / 12), least), floor))
  total = f32x4.splat(0)
  for (let channel = pairs; channel < pairs + 192; channel += 16) {
    const similarity = inline.always(decay(f32x4.mul(f32x4.sub(v128.load(channel), least), gain)))
    v128.store(channel, similarity)
    total = f32x4.add(total, similarity)
  }
  const mean = times(total, 1.0 / 12)
  for (let pair = 0; pair < 6; pair++) {
    const channels = pairs + 32 * pair
    v128.store(
      pairs + 16 * pair,
      inline.always(packPair(f32x4.sub(v128.load(channels), mean), f32x4.sub(v128.load(channels, 16), mean))),
    )
  }
}

/**
 * Adds each voxel's descriptor to `out`, whose voxels are 2^shift times as wide and whose rows and slices are the
 * given bytes apart. The range counts slices of `out`; `scratch` has 192 bytes for each.
 */
export function describeSlices(
  start: i32,
  end: i32,
  image: usize,
  planes: usize,
  nx: i32,
  ny: i32,
  nz: i32,
  out: usize,
  outRow: usize,
  outSlice: usize,
  shift: i32,
  scratch: usize,
  differenceFloor: f32,
  ridgeFloor: f32,
): void {
  const row: usize = nx << 2
  const slice: usize = row * ny
  const volume: usize = slice * nz
  const pairs = scratch + 192 * start
  const zero = i32x4.splat(0)
  for (let z = max(start << shift, BORDER); z < min(end << shift, nz - BORDER); z++) {
    for (let y = BORDER; y < ny - BORDER; y++) {
      for (let x = BORDER; x < nx - BORDER; x += 4) {
        const offset = slice * z + row * y + (x << 2)
        const values = v128.load(image + offset)
        const at = planes + offset
        const covered = f32x4.gt(v128.load(at + volume * COVERAGE_PLANE), f32x4.splat(LEAST_COVERAGE))
        const valid = v128.and(covered, f32x4.eq(values, values))
        if (!v128.any_true(valid)) continue
        inline.always(describeSelfSimilarity(pairs, at, row, slice, volume, f32x4.splat(differenceFloor)))
        inline.always(describeRidge(pairs + 96, at + volume * SMOOTHED_PLANE, row, slice, f32x4.splat(ridgeFloor)))
        const target = out + outSlice * (z >> shift) + outRow * (y >> shift) + DESCRIPTOR_BYTES * (x >> shift)
        addChannels(
          target,
          shift,
          valid,
          v128.load(pairs),
          v128.load(pairs, 16),
          v128.load(pairs, 32),
          v128.load(pairs, 48),
        )
        addChannels(
          target + 16,
          shift,
          valid,
          v128.load(pairs, 64),
          v128.load(pairs, 80),
          v128.load(pairs, 96),
          v128.load(pairs, 112),
        )
        addChannels(target + 32, shift, valid, v128.load(pairs, 128), zero, zero, zero)
      }
    }
  }
}
