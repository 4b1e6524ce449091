// The networks on a GPU, beside the same work on the CPU and beside PyTorch on that GPU.
import { join } from 'node:path'
import type { Diagnosis } from '../../src/engine/networks/doctor.ts'
import { readErrorModel } from '../../src/engine/networks/error-model.ts'
import { writeModel } from '../../src/engine/networks/model-file.ts'
import { readRecipe } from '../../src/engine/training/read-recipe.ts'
import { freshFolder, pairOf } from './inputs.ts'
import { measureCli, Skipped, typical, type Measured } from './measure.ts'
import { inference, inPyTorch, paperNetwork } from './networks.ts'
import { cached, type Comparison } from './rows.ts'

const ENOUGH_S = 5

const needGpu = cached(async () => {
  const { inference: findings } = JSON.parse((await measureCli('doctor', '--json')).stdout) as Diagnosis
  if (!findings.some(({ name, available }) => available && name.includes(' GPU '))) throw new Skipped('a GPU')
})

/** Untrained, which takes as long as trained. */
const paperModel = cached(async () => {
  const [path, { card }] = [join(freshFolder(), 'model.onnx'), await readErrorModel()]
  const paperCard = { ...card, recipe: await readRecipe('paper') }
  await writeModel(path, { ...(await paperNetwork()), card: paperCard })
  return path
})

async function assessing(device: string, ...options: string[]): Promise<Measured> {
  const { mri, us } = await pairOf('small')
  const args = ['assess', '--mri', mri, '--us', us, '--device', device, ...options]
  return typical(() => measureCli(...args, '--out', freshFolder()), ENOUGH_S)
}

const row = (work: string, peer: string, measure: (device: 'gpu' | 'cpu') => Promise<Measured>): Comparison => ({
  topic: 'gpu',
  work,
  peer,
  measure: async () => {
    await needGpu()
    return [await measure('gpu'), await measure('cpu')]
  },
})

const [PATCH, CPU] = ['The raw-patch network: inference, a patch', 'Shiftscope on the CPU']
const warmInference = cached(inference)

export const GPU_COMPARISONS: Comparison[] = [
  row(PATCH, CPU, warmInference),
  row(PATCH, 'PyTorch with CUDA', (device) =>
    device === 'gpu' ? warmInference('gpu') : inPyTorch('inference', 'cuda'),
  ),
  row('Assess a small case by the raw-patch network', CPU, async (device) =>
    assessing(device, '--model', await paperModel()),
  ),
  row('Assess a small case by the shipped network', CPU, (device) =>
    assessing(device, '--estimator', 'focal-error-net'),
  ),
]
