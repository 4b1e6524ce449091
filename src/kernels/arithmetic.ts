/** target += factor * source, over `count` floats. */
export function addScaled(target: usize, source: usize, factor: f32, count: i32): void {
  const factors = f32x4.splat(factor)
  const bytes: usize = count << 2
  let at: usize = 0
  for (; at + 16 <= bytes; at += 16) {
    v128.store(target + at, f32x4.add(v128.load(target + at), f32x4.mul(factors, v128.load(source + at))))
  }
  for (; at < bytes; at += 4) store<f32>(target + at, load<f32>(target + at) + factor * load<f32>(source + at))
}

/** Replaces 4n floats with (1 + x / 1024)^1024, which is close to exp(x). */
export function exponentiate(values: usize, count: i32): void {
  for (let at = values; at < values + (count << 2); at += 16) {
    const bounded = f32x4.pmin(f32x4.pmax(v128.load(at), f32x4.splat(-60)), f32x4.splat(60))
    let power = f32x4.add(f32x4.mul(bounded, f32x4.splat(1.0 / 1024)), f32x4.splat(1))
    for (let squaring = 0; squaring < 10; squaring++) power = f32x4.mul(power, power)
    v128.store(at, power)
  }
}
