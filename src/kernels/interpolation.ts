function mix(from: v128, to: v128, share: v128): v128 {
  return f32x4.add(from, f32x4.mul(f32x4.sub(to, from), share))
}

/** Trilinear interpolation at voxel coordinates, with NaN more than half a voxel outside. Each vector's last lane is zero. */
function sample(source: usize, point: v128, last: v128, row: usize, slice: usize): f32 {
  const inside = f32x4.pmin(f32x4.pmax(point, f32x4.splat(0)), last)
  if (!i32x4.all_true(f32x4.le(f32x4.abs(f32x4.sub(point, inside)), f32x4.splat(0.5)))) return NaN
  const corner = f32x4.floor(inside)
  const share = f32x4.sub(inside, corner)
  // Adding 2^23 leaves the integer in a float's low bits.
  const voxel = v128.and(f32x4.add(corner, f32x4.splat(8388608)), i32x4.splat(0xffff))
  const step = v128.and(f32x4.lt(corner, last), i32x4(4, row as i32, slice as i32, 0))
  const near =
    source +
    4 * i32x4.extract_lane(voxel, 0) +
    row * i32x4.extract_lane(voxel, 1) +
    slice * i32x4.extract_lane(voxel, 2)
  const dx = i32x4.extract_lane(step, 0)
  const dy = i32x4.extract_lane(step, 1)
  const far = near + i32x4.extract_lane(step, 2)
  const left = f32x4(load<f32>(near), load<f32>(near + dy), load<f32>(far), load<f32>(far + dy))
  const right = f32x4(load<f32>(near + dx), load<f32>(near + dy + dx), load<f32>(far + dx), load<f32>(far + dy + dx))
  const edges = mix(left, right, i32x4.shuffle(share, share, 0, 0, 0, 0))
  const faces = mix(edges, i32x4.shuffle(edges, edges, 1, 1, 3, 3), i32x4.shuffle(share, share, 1, 1, 1, 1))
  return f32x4.extract_lane(
    mix(faces, i32x4.shuffle(faces, faces, 2, 2, 2, 2), i32x4.shuffle(share, share, 2, 2, 2, 2)),
    0,
  )
}

function nodeBetween(at: usize, row: usize, slice: usize, yShare: v128, zShare: v128): v128 {
  const near = mix(v128.load(at), v128.load(at + row), yShare)
  return mix(near, mix(v128.load(at + slice), v128.load(at + slice + row), yShare), zShare)
}

/**
 * Fills slices of a float image from another. `nodes` holds the source's voxel coordinates, as x, y, z and zero, at every
 * `step` voxels of the target; between them they are interpolated.
 */
export function warpSlices(
  start: i32,
  end: i32,
  target: usize,
  nx: i32,
  ny: i32,
  nodes: usize,
  nodesX: i32,
  nodesY: i32,
  step: i32,
  source: usize,
  sx: i32,
  sy: i32,
  sz: i32,
): void {
  const last = f32x4.convert_i32x4_s(i32x4(sx - 1, sy - 1, sz - 1, 0))
  const nodeRow: usize = 16 * nodesX
  const nodeSlice = nodeRow * nodesY
  const reciprocal = f32x4.splat(1 / (step as f32))
  let out = target + 4 * nx * ny * start
  for (let z = start; z < end; z++) {
    const zShare = f32x4.mul(f32x4.convert_i32x4_s(i32x4.splat(z % step)), reciprocal)
    for (let y = 0; y < ny; y++) {
      const yShare = f32x4.mul(f32x4.convert_i32x4_s(i32x4.splat(y % step)), reciprocal)
      let node = nodes + nodeRow * (y / step) + nodeSlice * (z / step)
      let next = inline.always(nodeBetween(node, nodeRow, nodeSlice, yShare, zShare))
      for (let x = 0; x < nx;) {
        let point = next
        node += 16
        next = inline.always(nodeBetween(node, nodeRow, nodeSlice, yShare, zShare))
        const stride = f32x4.mul(f32x4.sub(next, point), reciprocal)
        const stop = min(nx, x + step)
        for (; x < stop; x++, out += 4) {
          store<f32>(out, inline.always(sample(source, point, last, 4 * sx, 4 * sx * sy)))
          point = f32x4.add(point, stride)
        }
      }
    }
  }
}

function quadratic(before: v128, centre: v128, after: v128, t: f32): v128 {
  const slope = f32x4.mul(f32x4.sub(after, before), f32x4.splat(t * 0.5))
  const bend = f32x4.sub(f32x4.add(before, after), f32x4.add(centre, centre))
  return f32x4.add(f32x4.add(centre, slope), f32x4.mul(bend, f32x4.splat(t * t * 0.5 + 0.125)))
}

function acrossRows(at: usize, row: usize, t: f32): v128 {
  return inline.always(quadratic(v128.load(at - row), v128.load(at), v128.load(at + row), t))
}

/** A cube of scores at a displacement in steps, by a quadratic B-spline; zero at its faces and beyond. */
export function interpolateCube(cube: usize, radius: i32, rowLength: i32, x: f32, y: f32, z: f32): f32 {
  const i = nearest(x)
  const j = nearest(y)
  const k = nearest(z)
  const limit = radius as f32
  if (!(abs(i) < limit && abs(j) < limit && abs(k) < limit)) return 0
  const row: usize = 4 * rowLength
  const slice = row * (2 * radius + 1)
  const at = cube + 4 * ((i as i32) + radius - 1) + row * ((j as i32) + radius) + slice * ((k as i32) + radius)
  const line = inline.always(
    quadratic(
      acrossRows(at - slice, row, y - j),
      acrossRows(at, row, y - j),
      acrossRows(at + slice, row, y - j),
      z - k,
    ),
  )
  return f32x4.extract_lane(
    quadratic(line, i32x4.shuffle(line, line, 1, 1, 1, 1), i32x4.shuffle(line, line, 2, 2, 2, 2), x - i),
    0,
  )
}
