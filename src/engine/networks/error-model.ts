import { statSync } from 'node:fs'
import { join } from 'node:path'
import type { Job } from '../../core/job/job.ts'
import { errorCardSchema, type ErrorCard } from '../../core/networks/error-card.ts'
import type { ErrorNetworkConfig } from '../../core/networks/error-network-config.ts'
import { errorNetwork } from '../../core/networks/error-network.ts'
import type { Runner } from '../../core/networks/predict.ts'
import { resourcePath } from '../files/resource-path.ts'
import { withModel, type DeviceChoice } from './devices.ts'
import { readModel, type SavedModel } from './model-file.ts'
import type { Model } from './onnx-model.ts'

export type ErrorModel = SavedModel<ErrorCard>

export const MODEL_FILE = 'model.onnx'
export const FOLDS_FOLDER = 'folds'

/** A CPU takes one at a time, since that stays in its cache. */
const PATCHES_PER_GPU_RUN = 8

/** A file, or the folder that `train` wrote. By default, the shipped model. */
export function readErrorModel(path = resourcePath('models/focal-error-net.onnx')): Promise<ErrorModel> {
  const file = statSync(path, { throwIfNoEntry: false })?.isDirectory() ? join(path, MODEL_FILE) : path
  return readModel(file, errorCardSchema, ({ recipe }) => errorNetwork(recipe.network))
}

export function withRunner<Result>(
  model: Model,
  { config, device }: { config: ErrorNetworkConfig; device?: DeviceChoice },
  job: Job,
  work: (runner: Runner) => Promise<Result>,
): Promise<{ result: Result; device: string }> {
  // The CPU runs a network on scores over a whole sweep in hundredths of a second, which leaves a GPU nothing to gain.
  const choice = config.architecture === 'focal-scores' && device !== 'gpu' ? 'cpu' : device
  return withModel(model, { device: choice, threads: job.compute.threads }, (run, kind) =>
    work({ config, run, patchesPerRun: kind === 'cpu' ? 1 : PATCHES_PER_GPU_RUN }),
  )
}
