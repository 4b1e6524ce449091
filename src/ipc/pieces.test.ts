import { expect, test } from 'vitest'
import { sharedArray } from '../core/compute/compute.ts'
import { PieceJoiner, splitOff } from './pieces.ts'

test('long arrays cross in short messages, and arrive whole and in their places', () => {
  const floats = sharedArray(Float32Array, 5_000_001).map((_, n) => n)
  const bytes = Buffer.alloc(9_000_000, 'abc')
  const joiner = new PieceJoiner()
  for (const [first, second] of [
    [floats, bytes],
    [bytes, floats],
  ]) {
    const sizes = []
    const rest = splitOff({ first, list: [null, 0, { second }], short: floats.subarray(1, 3) }, (piece) => {
      sizes.push(piece.values.buffer.byteLength)
      joiner.add(structuredClone(piece))
    })
    const joined = joiner.complete(structuredClone(rest))
    expect(sizes).toHaveLength(5)
    expect(Math.max(...sizes)).toBe(8_000_000)
    expect(Buffer.from(joined.first.buffer).equals(Buffer.from(first.buffer))).toBe(true)
    expect(Buffer.from(joined.list[2].second.buffer).equals(Buffer.from(second.buffer))).toBe(true)
    expect([joined.list[0], joined.list[1], joined.short]).toEqual([null, 0, Float32Array.of(1, 2)])
  }
})
