import { range } from 'd3-array'
import { InputError } from '../job/input-error.ts'
import { checkpoint, type Job } from '../job/job.ts'
import { estimateOf, type ParameterEstimate } from './estimate.ts'
import { networkInputs } from './network/inputs.ts'
import type { SpeckleModel } from './network/model.ts'
import { predict } from './network/predict.ts'
import type { Extent, Region } from './settings.ts'
import { cut, MOST_CLIPPED, MOST_ZEROS, tiles, wholeOf } from './signal/frame.ts'
import { prepareSet, type SampleSet } from './signal/prepare-set.ts'
import { detectFrame, type Recording, type RecordingInfo } from './signal/recording.ts'
import { decompose, type Decomposition } from './statistics/decomposition.ts'
import { fitsPoorly } from './statistics/misfit.ts'
import { perParameter, powerRatio, type PerParameter } from './statistics/parameters.ts'

export interface SetEstimate extends PerParameter<ParameterEstimate> {
  readonly name: string
  readonly alpha: number
  readonly powerRatio: number
  readonly samples: number
  readonly independentSamples: number
  readonly warnings: string[]
}

export interface RegionEstimates {
  readonly estimates: SetEstimate[]
  /** The paper's decomposition over the estimates. It presumes that all are of one tissue. */
  readonly repeats: (PerParameter<Decomposition> & { readonly count: number }) | null
  readonly warnings: string[]
}

export interface RegionOptions {
  readonly region?: Region
  /** By default, all. */
  readonly frame?: number
  /** Splits the region into repeated observations. */
  readonly patch?: Extent
  readonly independent?: boolean
  readonly weightSamples?: number
}

export function framesOf({ frames }: RecordingInfo, frame?: number): number[] {
  if (frame === undefined) return range(frames)
  if (frame >= frames) throw new InputError(`It has no frame ${frame}: they go from 0 to ${frames - 1}.`)
  return [frame]
}

function warningsOf(set: SampleSet, estimate: PerParameter<ParameterEstimate>): string[] {
  const share = (value: number): string => `${(100 * value).toFixed(1)}%`
  return [
    set.gainDb > 0 && `A gain trend of ${set.gainDb.toFixed(0)} dB was corrected.`,
    set.clippedShare > MOST_CLIPPED &&
      `${share(set.clippedShare)} of the samples are clipped, which biases both estimates. Record with less gain.`,
    set.zeroShare > MOST_ZEROS && `${share(set.zeroShare)} of the samples are zero fill, and were left out.`,
    fitsPoorly(
      set.envelope,
      set.independent,
      perParameter((name) => estimate[name].value),
    ) &&
      'The fitted density does not describe these samples, so do not rely on the estimate. They may mix tissues, lie beyond the trained range, or be B-mode.',
  ].filter((warning) => warning !== false)
}

async function estimateSets(
  sets: readonly (SampleSet & { name: string })[],
  model: SpeckleModel,
  job: Job,
  weightSamples?: number,
): Promise<Omit<RegionEstimates, 'warnings'>> {
  const inputs = sets.flatMap(({ features, independent }) => networkInputs(model.card.whitening, features, independent))
  const predictions = await predict(model, Float32Array.from(inputs), job, weightSamples)
  const estimates = sets.map((set, n): SetEstimate => {
    const estimate = estimateOf(predictions, n)
    return {
      name: set.name,
      ...estimate,
      alpha: 10 ** estimate.log10Alpha.value,
      powerRatio: powerRatio(estimate.k.value),
      samples: set.count,
      independentSamples: set.independent,
      warnings: warningsOf(set, estimate),
    }
  })
  const repeats =
    sets.length < 2
      ? null
      : { count: sets.length, ...perParameter((name) => decompose(estimates.map((each) => each[name]))) }
  return { estimates, repeats }
}

function checkRegion({ samples, lines }: Extent, region: Region): void {
  const fits = ([from, to]: readonly [number, number], extent: number): boolean => from < to && to <= extent
  if (!fits(region.samples, samples) || !fits(region.lines, lines))
    throw new InputError(
      `The region is empty or reaches outside the frame. Keep it within samples 0:${samples} and lines 0:${lines}.`,
    )
}

/** One estimate for each frame, column or patch. Each must be usable, except that some patches and frames may be left out. */
export async function estimateRegion(
  recording: Recording,
  { region = wholeOf(recording), frame, patch, independent, weightSamples }: RegionOptions,
  model: SpeckleModel,
  job: Job,
): Promise<RegionEstimates & { readonly sets: readonly SampleSet[] }> {
  checkRegion(recording, region)
  const frames = framesOf(recording, frame)
  const sets: (SampleSet & { name: string })[] = []
  const faults: string[] = []
  for (const [done, index] of frames.entries()) {
    checkpoint(job, 'Measuring the speckle', done / frames.length)
    const area = cut(await detectFrame(recording, index, job), region)
    for (const part of tiles(area, patch ?? area)) {
      const place = patch
        ? ` at sample ${region.samples[0] + part.samples[0]}, line ${region.lines[0] + part.lines[0]}`
        : ''
      const name = (recording.columns?.[index] ?? `Frame ${index}`) + place
      const set = prepareSet(patch ? cut(area, part) : area, independent)
      if ('fault' in set)
        faults.push(`${recording.columns ? `The set "${name}"` : `The region in ${name.toLowerCase()}`} ${set.fault}`)
      else sets.push({ ...set, name })
    }
  }
  if (sets.length === 0 || (recording.columns && !patch && faults.length > 0))
    throw new InputError(faults[0] ?? 'The patch is larger than the region. Choose a smaller one.')
  const warnings =
    faults.length > 0 ? [`${faults.length} of ${faults.length + sets.length} sets were left out. ${faults[0]}`] : []
  return { ...(await estimateSets(sets, model, job, weightSamples)), warnings, sets }
}
