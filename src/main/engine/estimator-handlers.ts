import { existsSync } from 'node:fs'
import { readFile, rm } from 'node:fs/promises'
import { join } from 'node:path'
import type { EstimatorOptions } from '../../core/assessment/estimators.ts'
import { readCalibration } from '../../engine/assess/calibration-file.ts'
import { writeAtomically } from '../../engine/files/write-atomically.ts'
import { methodOf, variantOf } from '../../engine/saved/estimates.ts'
import type { estimatorCalls } from '../../ipc/estimator-calls.ts'
import type { Handlers } from './handler.ts'

/** A copy, so that moving the chosen file cannot bring back the shipped intervals unnoticed. */
const calibrationIn = (dataFolder: string): string => join(dataFolder, 'calibration.json')

/** Adds the site's calibration, which is of the matcher alone. */
export function calibrated(
  dataFolder: string,
  { estimator = 'matching', model }: EstimatorOptions = {},
): EstimatorOptions {
  const calibration = calibrationIn(dataFolder)
  return { estimator, model, ...(estimator === 'matching' && existsSync(calibration) && { calibration }) }
}

export const estimatorHandlers: Handlers<typeof estimatorCalls> = {
  async describeMethod(method, { dataFolder }) {
    const { calibration } = calibrated(dataFolder)
    return {
      variant: variantOf(method.estimator, await methodOf(calibrated(dataFolder, method))),
      calibratedMm: calibration ? await readCalibration(calibration) : undefined,
    }
  },
  async setCalibration(path, { dataFolder }) {
    if (!path) return rm(calibrationIn(dataFolder), { force: true })
    await readCalibration(path)
    await writeAtomically(calibrationIn(dataFolder), await readFile(path))
  },
}
