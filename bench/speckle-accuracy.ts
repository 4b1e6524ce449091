// The speckle network's accuracy and coverage, through the same steps as a user's column: the checks for trends and
// correlation are included.
import { seededRandom } from '../src/core/numeric/random.ts'
import { accuracyOf, type Accuracy } from '../src/core/speckle/study/accuracy.ts'
import { randomTissues, repeatedGrid } from '../src/core/speckle/study/grid.ts'
import { createJob } from '../src/engine/compute/create-job.ts'
import { readSpeckleModel } from '../src/engine/speckle/model-file.ts'
import { predictLines, type LineKind } from '../test/speckle-signals.ts'

const [model, job] = [await readSpeckleModel(), createJob()]

function print(name: string, { log10Alpha, k }: Accuracy): void {
  const coverage = [log10Alpha, k].map((figures) => (100 * figures.coverage).toFixed(1)).join(' / ')
  console.log(`${name}: RMSE ${log10Alpha.rmse.toFixed(4)} / ${k.rmse.toFixed(4)}, coverage ${coverage}%`)
}

const sets = {
  grid: repeatedGrid(10),
  uniform: randomTissues(2000, seededRandom('benchmark')),
  few: randomTissues(400, seededRandom('benchmark', 2)),
}
const trials: [keyof typeof sets, number, LineKind][] = [
  ['grid', 256, 'independent'],
  ['grid', 1024, 'independent'],
  ['grid', 4096, 'independent'],
  ['uniform', 1024, 'independent'],
  ['uniform', 4096, 'independent'],
  ['few', 32_768, 'independent'],
  ['grid', 4096, 'oversampled'],
  ['grid', 4096, 'repeated'],
]
for (const [name, samples, kind] of trials) {
  const predictions = await predictLines(sets[name], samples, kind, 'benchmark', model, job)
  print(`${sets[name].length} sets (${name}) of ${samples} ${kind} samples`, accuracyOf(sets[name], predictions))
}
