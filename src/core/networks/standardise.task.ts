import type { Task } from '../compute/compute.ts'
import { patchBatch, type PatchPair } from './patch-input.ts'

/** Turns pairs in shared memory into the network's input, in place. */
export const standardiseTask: Task<readonly PatchPair[]> = {
  name: 'standardise-patches',
  run: (pairs, start, end) => {
    for (const pair of pairs.slice(start, end)) pair.set(patchBatch([pair]).values)
  },
}
