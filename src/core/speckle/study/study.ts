import { range } from 'd3-array'
import { rootMeanSquare, sampleCorrelation } from 'simple-statistics'
import { checkpoint, silent, type Job } from '../../job/job.ts'
import type { NoiseModel } from '../choices.ts'
import { estimateRegion } from '../estimate-region.ts'
import type { SpeckleModel } from '../network/model.ts'
import { scanPhantom, type Phantom } from '../phantom.ts'
import { decompose, type Decomposition } from '../statistics/decomposition.ts'
import { perParameter, type PerParameter } from '../statistics/parameters.ts'
import { xuEstimator } from '../statistics/xu-estimator.ts'
import { accuracyOf, simulateAndPredict, type Accuracy } from './accuracy.ts'
import { PAPER_GRID, repeatedGrid } from './grid.ts'

export const REALISATIONS = 10
const SNRS_DB = [20, 30, 40, null]

export interface StudySettings {
  readonly samples: number
  readonly noise: NoiseModel
  readonly seed: number
}

/** One point of the grid. `error` is the RMSE of its realisations. */
export type Cell = Decomposition & { readonly error: number }

export interface NoiseLevel {
  readonly snrDb: number | null
  readonly cells: PerParameter<Cell[]>
  /** Table I: Pearson's r between the error and each uncertainty. */
  readonly correlations: PerParameter<{ readonly epistemic: number; readonly aleatoric: number }>
  readonly accuracy: Accuracy
  readonly xuRmse: PerParameter<number>
}

export type PhantomRow = Decomposition & { readonly name: string; readonly truth: number; readonly patches: number }

export interface Study extends StudySettings {
  readonly levels: NoiseLevel[]
  /** Table II, for log₁₀ α. */
  readonly phantoms: PhantomRow[]
}

async function simulationStudy(
  { samples, noise, seed }: StudySettings,
  model: SpeckleModel,
  job: Job,
): Promise<NoiseLevel[]> {
  const tissues = repeatedGrid(REALISATIONS)
  const levels = await simulateAndPredict(
    model,
    { tissues, samples, noise, seed: `${seed}/study`, snrsDb: SNRS_DB },
    job,
  )
  checkpoint(job, 'Running the XU estimator', 0.6)
  const xu = xuEstimator()
  return levels.map(({ features, predictions }, level) => {
    const cells = perParameter((name) =>
      PAPER_GRID.map((tissue, cell) => {
        const { value, epistemic } = predictions[name]
        const sets = range(cell * REALISATIONS, (cell + 1) * REALISATIONS)
        const error = rootMeanSquare(sets.map((set) => value[set] - tissue[name]))
        return { ...decompose(sets.map((set) => ({ value: value[set], epistemic: epistemic[set] }))), error }
      }),
    )
    const correlations = perParameter((name) => {
      const withError = (part: 'epistemic' | 'aleatoric'): number =>
        sampleCorrelation(
          cells[name].map(({ error }) => error),
          cells[name].map((cell) => cell[part]),
        )
      return { epistemic: withError('epistemic'), aleatoric: withError('aleatoric') }
    })
    const baseline = features.map(xu)
    const xuRmse = perParameter((name) =>
      rootMeanSquare(baseline.map((found, set) => found[name] - tissues[set][name])),
    )
    return { snrDb: SNRS_DB[level], cells, correlations, accuracy: accuracyOf(tissues, predictions), xuRmse }
  })
}

const PATCH = { samples: 256, lines: 16 }

/** Stand-ins for the paper's phantoms, each layer with an α near the middle of the range that the paper found in it. */
const PHANTOMS = [
  { patches: 60, layers: { 'Layered, R1': 0.95, 'Layered, R2': 1.1 } },
  { patches: 72, layers: { 'A (high concentration)': 0.9 } },
  { patches: 72, layers: { 'B (medium concentration)': 0.5 } },
  { patches: 72, layers: { 'C (low concentration)': -0.2 } },
]

/** As in the paper, the patches of a region lie side by side at one depth, over several frames. */
async function phantomStudy(seed: number, model: SpeckleModel, job: Job): Promise<PhantomRow[]> {
  const rows: PhantomRow[] = []
  for (const [n, { patches, layers }] of PHANTOMS.entries()) {
    const truths = Object.entries(layers)
    const phantom: Phantom = {
      samples: truths.length * PATCH.samples,
      lines: 12 * PATCH.lines,
      frames: patches / 12,
      tissueAt: (sample) => ({ log10Alpha: truths[Math.floor(sample / PATCH.samples)][1], k: 0.1 }),
    }
    const recording = scanPhantom(phantom, `${seed}/study/${n}`)
    for (const [layer, [name, truth]] of truths.entries()) {
      const region = {
        samples: [layer * PATCH.samples, (layer + 1) * PATCH.samples],
        lines: [0, phantom.lines],
      } as const
      const { repeats } = await estimateRegion(recording, { region, patch: PATCH }, model, job)
      rows.push({ name, truth, patches: repeats!.count, ...repeats!.log10Alpha })
    }
  }
  return rows
}

export async function runStudy(settings: StudySettings, model: SpeckleModel, job: Job): Promise<Study> {
  checkpoint(job, 'Simulating the grid', 0)
  const levels = await simulationStudy(settings, model, job)
  checkpoint(job, 'Simulating the phantoms', 0.8)
  return { ...settings, levels, phantoms: await phantomStudy(settings.seed, model, silent(job)) }
}
