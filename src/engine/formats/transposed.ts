/** Swaps rows and columns. Three rows (all x, all y, all z) become interleaved vectors, and back with a row a vector. */
export function transposed(values: ArrayLike<number>, rows: number): Float64Array {
  const columns = values.length / rows
  const result = new Float64Array(values.length)
  for (let row = 0; row < rows; row++)
    for (let at = 0; at < columns; at++) result[at * rows + row] = values[row * columns + at]
  return result
}
