import { DESCRIPTOR_BYTES } from './descriptors'

/** Where a descriptor's last two channels lie. Its padding follows. */
const TAIL = 32

function addAgreement(sum: v128, a: v128, b: v128, at: usize): v128 {
  return i32x4.add(sum, i32x4.add(i32x4.dot_i16x8_s(a, v128.load(at)), i32x4.dot_i16x8_s(b, v128.load(at, 16))))
}

/** Copies the last two channels of the next three descriptors into each one's padding, so one product serves four displacements. */
export function gatherTails(start: i32, end: i32, descriptors: usize): void {
  for (let at = descriptors + DESCRIPTOR_BYTES * start + TAIL; start < end; start++, at += DESCRIPTOR_BYTES) {
    store<i32>(at, load<i32>(at + DESCRIPTOR_BYTES), 4)
    store<i32>(at, load<i32>(at + 2 * DESCRIPTOR_BYTES), 8)
    store<i32>(at, load<i32>(at + 3 * DESCRIPTOR_BYTES), 12)
  }
}

function sumOfLanes(values: v128): f32 {
  const halves = f32x4.add(values, i32x4.shuffle(values, values, 2, 3, 0, 1))
  return f32x4.extract_lane(halves, 0) + f32x4.extract_lane(halves, 1)
}

/**
 * For each listed cell and displacement, sums the dot products of the cell's ultrasound descriptors with the MRI's, whose
 * tails are gathered.
 * A cell's samples run from its entry in `firstSamples` to the next; `places` holds the address of the MRI's descriptor
 * under each. `runs` holds pairs of byte offsets, into the MRI and into a cell's scores, for four displacements along x.
 * The mean square of each cell's scores goes to `variances`.
 */
export function scoreCells(
  start: i32,
  end: i32,
  cells: usize,
  firstSamples: usize,
  descriptors: usize,
  places: usize,
  runs: usize,
  runCount: i32,
  scores: usize,
  cellBytes: usize,
  variances: usize,
): void {
  for (let n = start; n < end; n++) {
    const cell = load<i32>(cells + 4 * n)
    const first = load<usize>(firstSamples + 4 * cell)
    const lastPlace = places + 4 * load<u32>(firstSamples + 4 * cell, 4)
    let squares = f32x4.splat(0)
    for (let run = runs; run < runs + 8 * runCount; run += 8) {
      const displacement = load<usize>(run)
      let sum0 = i32x4.splat(0)
      let sum1 = sum0
      let sum2 = sum0
      let sum3 = sum0
      let tails = sum0
      let own = descriptors + first * DESCRIPTOR_BYTES
      for (let place = places + 4 * first; place < lastPlace; place += 4, own += DESCRIPTOR_BYTES) {
        const a = v128.load(own)
        const b = v128.load(own, 16)
        const at = load<usize>(place) + displacement
        tails = i32x4.add(tails, i32x4.dot_i16x8_s(v128.load32_splat(own, TAIL), v128.load(at, TAIL)))
        sum0 = inline.always(addAgreement(sum0, a, b, at))
        sum1 = inline.always(addAgreement(sum1, a, b, at + DESCRIPTOR_BYTES))
        sum2 = inline.always(addAgreement(sum2, a, b, at + 2 * DESCRIPTOR_BYTES))
        sum3 = inline.always(addAgreement(sum3, a, b, at + 3 * DESCRIPTOR_BYTES))
      }
      const heads = f32x4(
        sumOfLanes(f32x4.convert_i32x4_s(sum0)),
        sumOfLanes(f32x4.convert_i32x4_s(sum1)),
        sumOfLanes(f32x4.convert_i32x4_s(sum2)),
        sumOfLanes(f32x4.convert_i32x4_s(sum3)),
      )
      const totals = f32x4.add(heads, f32x4.convert_i32x4_s(tails))
      v128.store(scores + cellBytes * cell + load<usize>(run, 4), totals)
      squares = f32x4.add(squares, f32x4.mul(totals, totals))
    }
    store<f32>(variances + 4 * cell, sumOfLanes(squares) / (runCount as f32) / 4)
  }
}
