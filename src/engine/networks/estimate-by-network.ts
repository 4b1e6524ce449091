import { Evidence, type Estimate } from '../../core/assessment/assessment.ts'
import type { EstimatorOptions } from '../../core/assessment/estimators.ts'
import { patchMeans } from '../../core/assessment/patches.ts'
import { millimetres, percent } from '../../core/display/words.ts'
import { partOf, type Job } from '../../core/job/job.ts'
import { estimateOfPair, withPair, type Images } from '../../core/matching/estimate-by-matching.ts'
import { networkMap } from '../../core/networks/network-map.ts'
import { predictSweep } from '../../core/networks/predict.ts'
import { scoreFeatures } from '../../core/networks/score-features.ts'
import { readErrorModel, withRunner } from './error-model.ts'

const NOTABLE_SHARE = 0.01
const NOT_CALIBRATED =
  "The model's intervals were not measured on patients that it had not seen, so they may be too narrow. Train it with more patients, or with all folds of --split leave-one-out."

/** The paper's way: patch error with Monte Carlo dropout. The global search says where there is evidence, and what is out of range. */
export async function estimateByNetwork(images: Images, options: EstimatorOptions, job: Job): Promise<Estimate> {
  const model = await readErrorModel(options.model)
  const { card } = model
  const config = card.recipe.network
  const searched = config.architecture === 'focal-scores' ? 0.85 : 0.1
  const { result, device } = await withRunner(model, { config, device: options.device }, job, async (runner) => {
    const { search, sweep } = await withPair(images, partOf(job, 0, searched), async (pair, workspace) => ({
      search: await estimateOfPair(pair, images, workspace),
      sweep: await scoreFeatures(pair, workspace),
    }))
    if (!search.map.evidence.includes(Evidence.supported))
      return { search, map: { ...search.map, vectorMm: null }, handedOver: 0 }
    return {
      search,
      ...networkMap(await predictSweep(runner, sweep, images, partOf(job, searched, 1)), search.map, card),
    }
  })
  const { search, map, handedOver } = result
  const beyondRange = `In ${percent(handedOver)} of the map the error is more than the network can see (its range is ${millimetres(card.rangeMm)}), so the global search answers there.`
  return {
    ...search,
    estimator: 'focal-error-net',
    device,
    map,
    patches: patchMeans(map),
    doubts: [...search.doubts, ...(card.calibration.heldOut ? [] : [NOT_CALIBRATED])],
    warnings: [...search.warnings, ...(handedOver >= NOTABLE_SHARE ? [beyondRange] : [])],
  }
}
