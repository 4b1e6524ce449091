import type { Extent } from '../settings.ts'

/**
 * A smooth quantity over a frame, worked out at nodes no further apart than `spacing` and interpolated between them.
 * It is asked for a line first, and then for samples of that line.
 */
export function onLattice(
  frame: Extent,
  spacing: Extent,
  valueAt: (sample: number, line: number) => number,
): (line: number) => (sample: number) => number {
  const [rows, columns] = [Math.ceil(frame.samples / spacing.samples), Math.ceil(frame.lines / spacing.lines)]
  const [rowStep, columnStep] = [frame.samples / rows, frame.lines / columns]
  const nodes = Array.from({ length: columns + 1 }, (_, column) =>
    Float64Array.from({ length: rows + 1 }, (_unset, row) => valueAt(row * rowStep, column * columnStep)),
  )
  return (line) => {
    const column = Math.floor(line / columnStep)
    const share = line / columnStep - column
    const along = nodes[column].map((value, row) => value + share * (nodes[column + 1][row] - value))
    return (sample) => {
      const row = Math.floor(sample / rowStep)
      return along[row] + (sample / rowStep - row) * (along[row + 1] - along[row])
    }
  }
}
