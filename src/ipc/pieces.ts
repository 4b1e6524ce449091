import type { Voxels } from '../core/geometry/volume.ts'

/** Part of a long array. Receiving a whole volume in one message would hold up the window's input. */
export interface Piece {
  /** Counts the long arrays of one reply. */
  readonly array: number
  readonly length: number
  readonly start: number
  readonly values: Voxels
}

const PIECE_BYTES = 8_000_000
const STAND_IN = 'shiftscope.pieces'

const isArray = (value: unknown): value is Voxels => ArrayBuffer.isView(value)
const newLike = (values: Voxels, length: number): Voxels =>
  values instanceof Uint8Array ? new Uint8Array(length) : new (values.constructor as Float32ArrayConstructor)(length)

function replaceIn(value: unknown, replace: (part: unknown) => unknown): unknown {
  const replaced = replace(value)
  if (replaced) return replaced
  if (Array.isArray(value)) return value.map((entry) => replaceIn(entry, replace))
  if (value?.constructor !== Object) return value
  return Object.fromEntries(Object.entries(value).map(([key, entry]) => [key, replaceIn(entry, replace)]))
}

/** Shared memory cannot leave its process, and a view would take its whole buffer along. */
function copyOf(values: Voxels): Voxels {
  const copy = newLike(values, values.length)
  copy.set(values)
  return copy
}

/** A value that can leave the process, with stand-ins for the long arrays that were sent ahead of it. */
export function splitOff(value: unknown, send: (piece: Piece) => void): unknown {
  let count = 0
  return replaceIn(value, (part) => {
    if (!isArray(part)) return undefined
    if (part.byteLength <= PIECE_BYTES) return copyOf(part)
    const [array, step] = [count++, PIECE_BYTES / part.BYTES_PER_ELEMENT]
    for (let start = 0; start < part.length; start += step)
      send({ array, length: part.length, start, values: copyOf(part.subarray(start, start + step)) })
    return { [STAND_IN]: array }
  })
}

/** Undoes `splitOff`, for one reply after another. */
export class PieceJoiner {
  private readonly arrays: Voxels[] = []

  add({ array, length, start, values }: Piece): void {
    ;(this.arrays[array] ??= newLike(values, length)).set(values, start)
  }

  complete(value: unknown): unknown {
    const arrays = this.arrays.splice(0)
    if (arrays.length === 0) return value
    return replaceIn(value, (part) => arrays[(part as { [STAND_IN]?: number } | null)?.[STAND_IN] ?? -1])
  }
}
