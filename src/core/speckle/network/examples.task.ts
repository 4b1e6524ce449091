import type { Task } from '../../compute/compute.ts'
import { seededRandom } from '../../numeric/random.ts'
import { simulateExamples } from './examples.ts'

export const simulateExamplesTask: Task<{ seed: string; examples: Float32Array }> = {
  name: 'speckle-examples',
  run: ({ seed, examples }, start, end) => {
    for (let tissue = start; tissue < end; tissue++) {
      const rows = simulateExamples(seededRandom(seed, tissue))
      examples.set(rows, tissue * rows.length)
    }
  },
}
