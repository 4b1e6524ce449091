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
