import { Option, type Command } from 'commander'
import { DEFAULT_MARGIN_MM, DEFAULT_TOLERANCE_MM } from '../core/assessment/assessment.ts'
import { DEVICES, ESTIMATORS } from '../core/assessment/estimators.ts'
import { nonNegativeNumber, positiveNumber } from './option-parsers.ts'

export const deviceOption = (): Option =>
  new Option('--device <device>', 'where a network runs').choices(DEVICES).default('auto')

export function addEstimatorOptions(command: Command): Command {
  return command
    .option('--tolerance <mm>', 'the largest error that is acceptable', positiveNumber, DEFAULT_TOLERANCE_MM)
    .addOption(new Option('--estimator <name>', 'how to estimate the error; matching by default').choices(ESTIMATORS))
    .option('--model <path>', 'a model from `shiftscope train`, for focal-error-net')
    .option('--calibration <file>', 'intervals from `shiftscope calibrate`, for matching')
    .addOption(deviceOption())
}

export function addRegionOptions(command: Command): Command {
  return command
    .option('--roi <files...>', 'what the verdict is about, in the MRI: a file of targets, a mask, or both')
    .option('--margin <mm>', `grows the mask; ${DEFAULT_MARGIN_MM} by default`, nonNegativeNumber)
}
