const BINS = 32

function binsOf(values: Float32Array): Uint8Array {
  let [low, high] = [Infinity, -Infinity]
  for (const value of values) {
    if (value < low) low = value
    if (value > high) high = value
  }
  const perUnit = high > low ? BINS / (high - low) : 0
  const bins = new Uint8Array(values.length)
  for (let n = 0; n < values.length; n++) bins[n] = Math.min(BINS - 1, (values[n] - low) * perUnit)
  return bins
}

/** In bits, from a joint histogram with 32 equal bins over each image's range. */
export function mutualInformation(first: Float32Array, second: Float32Array): number {
  const [a, b] = [binsOf(first), binsOf(second)]
  const [joint, ofFirst, ofSecond] = [BINS * BINS, BINS, BINS].map((size) => new Float64Array(size))
  for (let n = 0; n < a.length; n++) {
    joint[a[n] * BINS + b[n]]++
    ofFirst[a[n]]++
    ofSecond[b[n]]++
  }
  const entropy = (counts: Float64Array): number =>
    counts.reduce((sum, count) => (count > 0 ? sum - (count / a.length) * Math.log2(count / a.length) : sum), 0)
  return entropy(ofFirst) + entropy(ofSecond) - entropy(joint)
}
