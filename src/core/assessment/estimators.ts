export const ESTIMATORS = ['matching', 'focal-error-net'] as const
export const DEVICES = ['auto', 'cpu', 'gpu'] as const

export interface EstimatorOptions {
  /** By default `matching`, or `focal-error-net` when a model is given. */
  readonly estimator?: (typeof ESTIMATORS)[number]
  /** The path of a trained model, in place of the shipped one. */
  readonly model?: string
  /** The path of a site's calibration of the matcher, from `shiftscope calibrate`. */
  readonly calibration?: string
  readonly device?: (typeof DEVICES)[number]
}
