import type { Extent } from '../settings.ts'

export interface Lattice {
  /** Along a line, the quantity is linear from one multiple of this to the next. */
  readonly rowStep: number
  readonly along: (line: number) => (sample: number) => number
}

/** A smooth quantity over a frame, worked out at nodes no further apart than `spacing` and interpolated between them. */
export function onLattice(frame: Extent, spacing: Extent, valueAt: (sample: number, line: number) => number): Lattice {
  const [rows, columns] = [Math.ceil(frame.samples / spacing.samples), Math.ceil(frame.lines / spacing.lines)]
  const [rowStep, columnStep] = [frame.samples / rows, frame.lines / columns]
  const nodes = Array.from({ length: columns + 1 }, (_, column) =>
    Float64Array.from({ length: rows + 1 }, (_unset, row) => valueAt(row * rowStep, column * columnStep)),
  )
  const along: Lattice['along'] = (line) => {
    const column = Math.floor(line / columnStep)
    const share = line / columnStep - column
    const values = nodes[column].map((value, row) => value + share * (nodes[column + 1][row] - value))
    return (sample) => {
      const row = Math.floor(sample / rowStep)
      return values[row] + (sample / rowStep - row) * (values[row + 1] - values[row])
    }
  }
  return { rowStep, along }
}
