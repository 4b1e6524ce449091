import { z } from 'zod'
import { ESTIMATORS } from '../core/assessment/estimators.ts'
import { engineCall } from './engine-call.ts'

const path = z.string().min(1)

export const methodFields = { estimator: z.enum(ESTIMATORS), model: path.optional() }

export interface MethodDetails {
  /** What the outcomes of this method carry. */
  readonly variant?: string
  /** The matcher's own error by the site's calibration, if there is one. */
  readonly calibratedMm?: number
}

export const estimatorCalls = {
  describeMethod: engineCall<MethodDetails>()({ request: z.object(methodFields), paths: ({ model }) => [model] }),
  /** For all matching from now on, also after a restart. Without a path, the shipped intervals hold again. */
  setCalibration: engineCall<void>()({ request: path.optional(), paths: (file) => [file] }),
}
