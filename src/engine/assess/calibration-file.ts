import { z } from 'zod'
import { LARGEST_MODEL_ERROR_MM, LEAST_MODEL_ERROR_MM } from '../../core/assessment/calibrate.ts'
import { readJson } from '../files/json-file.ts'

const schema = z.object({
  formatVersion: z.literal(1),
  modelErrorMm: z.number().min(LEAST_MODEL_ERROR_MM).max(LARGEST_MODEL_ERROR_MM),
})

/** The estimator's own error, from a file that `shiftscope calibrate` wrote. */
export async function readCalibration(path: string): Promise<number> {
  return (await readJson(path, schema, 'Make a calibration with `shiftscope calibrate`.', 10)).modelErrorMm
}
