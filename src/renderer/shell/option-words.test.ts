import { expect, test } from 'vitest'
import { inWindowWords } from './option-words.ts'

test.each([
  ['If it is in LPS, add --matrix-space lps.', 'If it is in LPS, set “Coordinates of a bare matrix” in Open files.'],
  ['Swapped: see --landmark-order.', 'Swapped: see “Order in a pair” in Open files.'],
  ['my--transform.tfm: Use --device cpu.', 'my--transform.tfm: Use --device cpu.'],
])('%s', (message, shown) => expect(inWindowWords(message)).toBe(shown))
