/** One number for each of a group's eight sets. */
const UNIT: usize = 32

/**
 * Lists the units that are not zero in all of a group's sets, and returns the list's end. Neighbouring windows of a
 * map are so alike that a ReLU silences many units in all eight.
 */
function listLiveUnits(input: usize, units: usize, list: usize): usize {
  for (let unit: usize = 0; unit < units; unit++, input += UNIT) {
    store<usize>(list, unit)
    list += usize(v128.any_true(v128.or(v128.load(input), v128.load(input, 16)))) << 2
  }
  return list
}

/** A dense layer for a group, four outputs at a time. No output falls below `floor`, so zero gives a ReLU. */
function denseLayer(
  input: usize,
  output: usize,
  weights: usize,
  from: usize,
  to: usize,
  floor: v128,
  live: usize,
): void {
  const liveEnd = listLiveUnits(input, from, live)
  const rowBytes: usize = to << 2
  for (let unit: usize = 0; unit < to; unit += 4) {
    const column = weights + 4 * unit
    const biases = column + from * rowBytes
    let a0 = v128.load32_splat(biases)
    let b0 = v128.load32_splat(biases, 4)
    let c0 = v128.load32_splat(biases, 8)
    let d0 = v128.load32_splat(biases, 12)
    let a1 = a0
    let b1 = b0
    let c1 = c0
    let d1 = d0
    for (let entry = live; entry < liveEnd; entry += 4) {
      const source = load<usize>(entry)
      const at = input + source * UNIT
      const row = column + source * rowBytes
      const x0 = v128.load(at)
      const x1 = v128.load(at, 16)
      let weight = v128.load32_splat(row)
      a0 = f32x4.add(a0, f32x4.mul(weight, x0))
      a1 = f32x4.add(a1, f32x4.mul(weight, x1))
      weight = v128.load32_splat(row, 4)
      b0 = f32x4.add(b0, f32x4.mul(weight, x0))
      b1 = f32x4.add(b1, f32x4.mul(weight, x1))
      weight = v128.load32_splat(row, 8)
      c0 = f32x4.add(c0, f32x4.mul(weight, x0))
      c1 = f32x4.add(c1, f32x4.mul(weight, x1))
      weight = v128.load32_splat(row, 12)
      d0 = f32x4.add(d0, f32x4.mul(weight, x0))
      d1 = f32x4.add(d1, f32x4.mul(weight, x1))
    }
    const target = output + unit * UNIT
    v128.store(target, f32x4.pmax(a0, floor))
    v128.store(target, f32x4.pmax(a1, floor), 16)
    v128.store(target, f32x4.pmax(b0, floor), 32)
    v128.store(target, f32x4.pmax(b1, floor), 48)
    v128.store(target, f32x4.pmax(c0, floor), 64)
    v128.store(target, f32x4.pmax(c1, floor), 80)
    v128.store(target, f32x4.pmax(d0, floor), 96)
    v128.store(target, f32x4.pmax(d1, floor), 112)
  }
}

function addProduct(at: usize, a: v128, b: v128): void {
  v128.store(at, f32x4.add(v128.load(at), f32x4.mul(a, b)))
}

/** Takes one more draw of one parameter into the moments of four sets, the first two by Welford's method. */
function addDraw(heads: usize, moments: usize, draw: i32, leastDeviation: v128): void {
  const value = v128.load(heads)
  const change = f32x4.sub(value, v128.load(moments))
  addProduct(moments, change, f32x4.splat(1 / f32(draw + 1)))
  addProduct(moments + UNIT, change, f32x4.sub(value, v128.load(moments)))
  const root = v128.load(heads + 2 * UNIT)
  const deviation = f32x4.add(f32x4.mul(root, root), leastDeviation)
  addProduct(moments + 2 * UNIT, deviation, deviation)
  const below = v128.load(heads + 4 * UNIT)
  addProduct(moments + 3 * UNIT, below, below)
  const above = v128.load(heads + 6 * UNIT)
  addProduct(moments + 4 * UNIT, above, above)
}

/**
 * Runs groups of sets through every draw of the speckle network's weights. For each parameter, `moments` gets the mean
 * of the answers, then the sums of their squared deviations, of the predicted variances, and of the distances down
 * and up to the ends of the interval. `scratch` has, for each group, two layers of `widest` units and a list as long.
 */
export function runBayesianNetwork(
  start: i32,
  end: i32,
  inputs: usize,
  moments: usize,
  scratch: usize,
  widest: usize,
  weights: usize,
  widths: usize,
  layers: i32,
  draws: i32,
  leastDeviation: f32,
): void {
  const layerBytes = widest * UNIT
  const ownScratch = scratch + (2 * layerBytes + 4 * widest) * start
  for (let group = start; group < end; group++) {
    let layerWeights = weights
    for (let draw = 0; draw < draws; draw++) {
      let units = inputs + load<usize>(widths) * UNIT * group
      for (let layer = 0; layer < layers; layer++) {
        const from = load<usize>(widths + 4 * layer)
        const to = load<usize>(widths + 4 * layer, 4)
        const output = ownScratch + layerBytes * (layer & 1)
        const floor = f32x4.splat(layer < layers - 1 ? 0 : -Infinity)
        denseLayer(units, output, layerWeights, from, to, floor, ownScratch + 2 * layerBytes)
        layerWeights += 4 * (from + 1) * to
        units = output
      }
      for (let half: usize = 0; half < UNIT; half += 16) {
        const own = moments + 10 * UNIT * group + half
        addDraw(units + half, own, draw, f32x4.splat(leastDeviation))
        addDraw(units + UNIT + half, own + 5 * UNIT, draw, f32x4.splat(leastDeviation))
      }
    }
  }
}
