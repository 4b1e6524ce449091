import type { Answer } from '../../core/evaluation/accuracy.ts'
import { intervalMm, type Calibration } from '../../core/evaluation/calibration.ts'
import { rasToVoxel } from '../../core/geometry/grid.ts'
import type { Job } from '../../core/job/job.ts'
import { predictFromScores, predictPatches, type Runner, type SweepPredictions } from '../../core/networks/predict.ts'
import type { View } from './scenes.ts'

type Answers = (Answer | null)[]

const answerOf = ([errorMm, spreadMm]: Float32Array): Answer => ({ errorMm, spreadMm, intervalMm: null })

/** The network's own answer at each point. `sweep` is there when it answered for the whole sweep. */
export async function answerView(
  runner: Runner,
  view: View,
  job: Job,
): Promise<{ answers: Answers; sweep?: SweepPredictions }> {
  if (runner.config.architecture === 'focal-scores') {
    const sweep = await predictFromScores(runner, await view.features())
    const at = new Float32Array(2)
    const answers = view.points.map((point) =>
      sweep.cells.interpolate(sweep.predictions, rasToVoxel(sweep.grid, point), at) ? answerOf(at) : null,
    )
    return { answers, sweep }
  }
  const pairs = await view.pairs()
  const predictions = await predictPatches(runner, (n, pair) => pair.set(pairs[n]), pairs.length, job)
  return { answers: pairs.map((_, n) => answerOf(predictions.subarray(2 * n))) }
}

export function withInterval(answer: Answer | null, calibration: Calibration): Answer | null {
  return answer && { ...answer, intervalMm: intervalMm(calibration, answer.errorMm, answer.spreadMm ?? 0) }
}
