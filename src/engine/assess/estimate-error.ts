import type { Estimate } from '../../core/assessment/assessment.ts'
import type { EstimatorOptions } from '../../core/assessment/estimators.ts'
import { InputError } from '../../core/job/input-error.ts'
import type { Job } from '../../core/job/job.ts'
import { estimateByMatching, type Images } from '../../core/matching/estimate-by-matching.ts'

type Estimator = (images: Images, job: Job) => Promise<Estimate>

/** Throws an `InputError` for a model or a calibration that cannot be used, so that this shows before any image is read. */
export async function loadEstimator(options: EstimatorOptions): Promise<Estimator> {
  const { model, calibration, device, estimator = model ? 'focal-error-net' : 'matching' } = options
  if (estimator === 'focal-error-net') {
    if (calibration)
      throw new InputError(`${calibration}: A network carries its own calibration. Leave out --calibration.`)
    const { estimateByNetwork } = await import('../networks/estimate-by-network.ts')
    if (model) await (await import('../networks/error-model.ts')).readErrorModel(model)
    return (images, job) => estimateByNetwork(images, options, job)
  }
  if (model) throw new InputError(`${model}: The matching estimator takes no model. Leave out --estimator or --model.`)
  const modelErrorMm = calibration
    ? await (await import('./calibration-file.ts')).readCalibration(calibration)
    : undefined
  return async (images, job) => {
    const estimate = await estimateByMatching(images, job, modelErrorMm)
    return device === 'gpu'
      ? { ...estimate, warnings: [...estimate.warnings, 'Matching has no GPU path, so it ran on the CPU.'] }
      : estimate
  }
}

/** Estimates the error of `usToMri` from the images alone. */
export async function estimateError(images: Images, options: EstimatorOptions, job: Job): Promise<Estimate> {
  return (await loadEstimator(options))(images, job)
}
