import { addScaled } from './arithmetic'

/**
 * For each rotation, finds the translation with the highest sum of cell scores. Scores are cubes of displacements up to
 * `radius`, in rows of `row` floats; `offsets` holds the x, y, z steps by which each rotation moves each cell.
 * Translations fill a ball of `reach` steps. `best` receives the score, x, y and z as floats, and `sums` is room for
 * one row of translations for each rotation.
 */
export function voteOnTranslations(
  start: i32,
  end: i32,
  scores: usize,
  cellBytes: usize,
  cellCount: i32,
  radius: i32,
  row: i32,
  offsets: usize,
  reach: i32,
  sums: usize,
  best: usize,
): void {
  const side = 2 * radius + 1
  const width = 2 * reach + 1
  const plane = sums + 4 * width * width * start
  for (let rotation = start; rotation < end; rotation++) {
    const result = best + 16 * rotation
    for (let z = -reach; z <= reach; z++) {
      const squared = reach * reach - z * z
      const half = sqrt(squared as f32) as i32
      memory.fill(plane, 0, 4 * width * width)
      for (let cell = 0, offset = offsets + 12 * cellCount * rotation; cell < cellCount; cell++, offset += 12) {
        const dx = load<i32>(offset)
        const dy = load<i32>(offset, 4)
        const dz = load<i32>(offset, 8)
        if (abs(z + dz) > radius) continue
        const x = max(-half, -radius - dx)
        const count = min(half, radius - dx) - x + 1
        if (count <= 0) continue
        const source =
          scores + cellBytes * cell + 4 * (x + dx + radius + row * (dy + radius + side * (z + dz + radius)))
        for (let y = max(-half, -radius - dy); y <= min(half, radius - dy); y++) {
          inline.always(addScaled(plane + 4 * (x + reach + width * (y + reach)), source + 4 * row * y, 1, count))
        }
      }
      for (let index = 0; index < width * width; index++) {
        const sum = load<f32>(plane + 4 * index)
        if (sum <= load<f32>(result)) continue
        const x = (index % width) - reach
        const y = index / width - reach
        v128.store(result, f32x4(sum, x as f32, y as f32, z as f32))
      }
    }
  }
}
