import type { ErrorNetworkConfig } from '../../core/networks/error-network-config.ts'
import { errorNetwork } from '../../core/networks/error-network.ts'
import { filledTensor, initialWeights, mapValues, type Tensors } from '../../core/networks/network.ts'
import { seededRandom } from '../../core/numeric/random.ts'
import { openOnnxRuntime, openTensorFlow } from './backends.ts'
import { devices, type Device } from './devices.ts'
import { loadTensorFlow, usesCuda } from './load-tensorflow.ts'
import type { Model } from './onnx-model.ts'
import type { Session } from './onnx-session.ts'

export interface Finding {
  readonly name: string
  readonly available: boolean
  /** Why not, when it is not available. */
  readonly reason: string | null
  /** The largest difference from ONNX Runtime's answer on the CPU, over a small network of each architecture. */
  readonly differenceMm: number | null
}

export interface Diagnosis {
  readonly inference: readonly Finding[]
  /** The name of the device that `--device auto` takes for a network on raw patches. */
  readonly automatic: string | null
  readonly training: Finding
}

const AGREEMENT_MM = 1e-3
const head = [
  { width: 8, dropout: 0.2 },
  { width: 4, dropout: 0.2 },
]
const focal = { blocks: 1, kernels: [3, 5] as (3 | 5)[], mlpRatio: 2, head }
const TRIAL_NETWORKS: ErrorNetworkConfig[] = [
  { architecture: 'focal-scores', channels: 8, ...focal },
  { architecture: 'focal-patches', stemStride: 4, channels: [4, 8], ...focal },
  { architecture: 'baseline-cnn', channels: [2, 4], head },
]
const TRIAL_SIZES: Record<string, number> = {
  batch: 2,
  depth: 5,
  height: 6,
  width: 7,
  answers: 9,
  samples: 3,
  masks: 1,
}

function trial(config: ErrorNetworkConfig): { model: Model; inputs: Tensors } {
  const network = errorNetwork(config)
  const random = seededRandom('trial')
  const inputs = mapValues(network.inputs, (shape, name) =>
    filledTensor(
      shape.map((size) => (typeof size === 'number' ? size : TRIAL_SIZES[size])),
      name === 'cells' ? () => random.index(400) : () => random.normal(),
    ),
  )
  return { model: { network, weights: initialWeights(network, 1) }, inputs }
}

type Open = (model: Model) => Session | Promise<Session>

async function answers(open: Open): Promise<number[]> {
  const all: number[] = []
  for (const { model, inputs } of TRIAL_NETWORKS.map(trial)) {
    const session = await open(model)
    all.push(...(await session.run(inputs).finally(session.close)).errorMm.values)
  }
  return all
}

async function examine(name: string, open: Open): Promise<Finding> {
  try {
    const given = await answers(open)
    const expected = await answers((model) => openOnnxRuntime(model, 'cpu', 1))
    const differenceMm = Math.max(...given.map((value, n) => Math.abs(value - expected[n])))
    const available = differenceMm < AGREEMENT_MM
    return {
      name,
      available,
      reason: available ? null : "Its answers differ from the CPU's. Use --device cpu.",
      differenceMm,
    }
  } catch (error) {
    return { name, available: false, reason: (error as Error).message, differenceMm: null }
  }
}

/** Tries every device, by running networks on it. */
export async function diagnose(): Promise<Diagnosis> {
  const inference: Finding[] = []
  let automatic: Device | undefined
  for (const device of devices()) {
    const finding = await examine(device.name, (model) => device.open(model, 1))
    inference.push(finding)
    if (finding.differenceMm !== null && device.kind !== 'software') automatic ??= device
  }
  const training = await examine('TensorFlow', openTensorFlow)
  const hardware = training.available ? ` on ${usesCuda(loadTensorFlow()) ? 'a CUDA GPU' : 'the CPU'}` : ''
  return { inference, automatic: automatic?.name ?? null, training: { ...training, name: training.name + hardware } }
}
