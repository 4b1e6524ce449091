import { existsSync } from 'node:fs'
import { readFile } from 'node:fs/promises'
import { join } from 'node:path'
import { deserialize, serialize } from 'node:v8'
import { linePlot } from '../../core/display/plots/series-plots.ts'
import { InputError } from '../../core/job/input-error.ts'
import type { AdamState } from '../../core/networks/adam.ts'
import type { Tensors } from '../../core/networks/network.ts'
import { writeAtomically } from '../files/write-atomically.ts'
import { toCsv } from '../files/csv.ts'
import { htmlPage } from '../report/page.ts'

const CHECKPOINT_VERSION = 1
const CHECKPOINT_FILE = 'checkpoint.bin'

export type Epoch = { readonly epoch: number; readonly trainingLoss: number; readonly validationLoss: number }

export interface TrainingState {
  /** All that the run depends on. Only the same run may resume from this state. */
  readonly identity: string
  readonly adam: AdamState
  readonly epochs: Epoch[]
  /** The training losses of the epoch under way. */
  losses: number[]
  best: { readonly epoch: number; readonly validationLoss: number; readonly weights: Tensors } | null
}

export async function readTrainingState(folder: string, identity: string): Promise<TrainingState | null> {
  const path = join(folder, CHECKPOINT_FILE)
  if (!existsSync(path)) return null
  const refuse = (cause: string): never => {
    throw new InputError(`${path} ${cause}. Choose another --out, or delete it to start again.`)
  }
  const saved = await readFile(path)
    .then((bytes) => deserialize(bytes) as { version: number; state: TrainingState })
    .catch(() => refuse('is damaged'))
  if (saved.version !== CHECKPOINT_VERSION) refuse('is from another version of Shiftscope')
  if (saved.state.identity !== identity) refuse('is from a run with other data, settings or seed')
  return saved.state
}

/** Writes the checkpoint, and the curves so far. */
export async function writeTrainingState(folder: string, state: TrainingState): Promise<void> {
  await writeAtomically(join(folder, CHECKPOINT_FILE), serialize({ version: CHECKPOINT_VERSION, state }))
  const { epochs, best } = state
  if (!best) return
  const body = linePlot(
    [
      { name: 'Training', points: epochs.map(({ epoch, trainingLoss }) => [epoch, trainingLoss]) },
      { name: 'Validation', points: epochs.map(({ epoch, validationLoss }) => [epoch, validationLoss]) },
    ],
    {
      title: 'Loss',
      xLabel: 'Epoch',
      yLabel: 'Loss',
      guides: [{ axis: 'x', at: best.epoch, label: 'kept' }],
      width: 800,
      height: 450,
    },
  )
  await writeAtomically(join(folder, 'curves.csv'), toCsv(epochs))
  await writeAtomically(join(folder, 'curves.html'), htmlPage({ title: 'Training curves', body }))
}
