import { basename, join } from 'node:path'
import { RESEARCH_NOTICE } from '../../core/assessment/assessment.ts'
import { chain, scaling, translation } from '../../core/geometry/affine.ts'
import { InputError } from '../../core/job/input-error.ts'
import { checkpoint, partOf, type Job } from '../../core/job/job.ts'
import { WEIGHT_SAMPLES } from '../../core/speckle/choices.ts'
import { estimateRegion, framesOf } from '../../core/speckle/estimate-region.ts'
import { WINDOW_FLAGS } from '../../core/speckle/map/flags.ts'
import { mapFrame, type SpeckleMap } from '../../core/speckle/map/map-frame.ts'
import { QUANTITIES } from '../../core/speckle/network/predict.ts'
import type { MapSettings, Region, Source } from '../../core/speckle/settings.ts'
import { detectFrame, infoOf, type RecordingInfo } from '../../core/speckle/signal/recording.ts'
import { normalised } from '../../core/speckle/statistics/misfit.ts'
import { PARAMETERS } from '../../core/speckle/statistics/parameters.ts'
import { aboutFile } from '../files/about-file.ts'
import { writeJson } from '../files/json-file.ts'
import { protectInputs } from '../files/protect-inputs.ts'
import { writeAtomically } from '../files/write-atomically.ts'
import { writeVolume } from '../formats/write-volume.ts'
import { estimatesCsv } from './estimates-csv.ts'
import { mapReport, type MapSummary, type MeasuredRegion } from './map-report.ts'
import { readSpeckleModel } from './model-file.ts'
import { openRecording } from './open-recording.ts'

export interface MapOptions extends MapSettings {
  readonly out: string
  /** By default, all. */
  readonly frame?: number
  readonly model?: string
  /** Measured in the first frame that is mapped. */
  readonly regions?: readonly (Region & { readonly name: string })[]
}

const VOLUMES: [name: string, valuesOf: (map: SpeckleMap) => Float32Array | Uint8Array][] = [
  ...PARAMETERS.flatMap((parameter) =>
    QUANTITIES.map((quantity): (typeof VOLUMES)[number] => [
      `${parameter === 'k' ? 'k' : 'log10-alpha'}${quantity === 'value' ? '' : `-${quantity}`}.nii`,
      ({ predictions }) => predictions[parameter][quantity],
    ]),
  ),
  ['independent-samples.nii', ({ independent }) => independent],
  ['flags.nii', ({ flags }) => flags],
]

/** A voxel is a window, at its middle. The axes are depth, lines and frames, as ITK would place the recording itself. */
async function writeVolumes(out: string, { spacingMm }: RecordingInfo, maps: readonly SpeckleMap[]): Promise<void> {
  const [{ window, step, rows, columns }] = maps
  const voxelToRas = chain(
    scaling([step.samples, step.lines, 1]),
    translation([(window.samples - 1) / 2, (window.lines - 1) / 2, 0]),
    scaling([-(spacingMm?.samples ?? 1), -(spacingMm?.lines ?? 1), 1]),
  )
  await Promise.all(
    VOLUMES.map(([name, valuesOf]) => {
      const voxels = new Float32Array(rows * columns * maps.length)
      maps.forEach((map, n) => voxels.set(valuesOf(map), n * rows * columns))
      return writeVolume(
        join(out, name),
        { size: [rows, columns, maps.length], voxelToRas, voxels },
        { description: RESEARCH_NOTICE },
      )
    }),
  )
}

/** Maps frames of a recording, and writes the maps with a report into a folder. */
export async function mapFile(
  source: Source,
  { out, regions = [], ...options }: MapOptions,
  job: Job,
): Promise<MapSummary> {
  const files = [
    ...VOLUMES.map(([name]) => name),
    'speckle.json',
    'report.html',
    ...(regions.length > 0 ? ['regions.csv'] : []),
  ]
  await protectInputs(
    [source.path],
    files.map((name) => join(out, name)),
  )
  const [recording, model] = await Promise.all([openRecording(source, job.signal), readSpeckleModel(options.model)])
  const { frames, first, maps, measured } = await aboutFile(source.path, async () => {
    const frames = framesOf(recording, options.frame)
    const first = await detectFrame(recording, frames[0], job)
    const maps: SpeckleMap[] = []
    for (const [n, frame] of frames.entries()) {
      const part = partOf(job, (0.9 * n) / frames.length, (0.9 * (n + 1)) / frames.length)
      const settings = { ...options, window: maps[0]?.window ?? options.window }
      maps.push(await mapFrame(n === 0 ? first : await detectFrame(recording, frame, job), settings, model, part))
    }
    if (maps.every(({ predictions }) => predictions.k.value.every(Number.isNaN)))
      throw new InputError(`No window gives an estimate. ${maps[0].warnings.join(' ')}`)
    const measured: MeasuredRegion[] = []
    for (const { name, ...region } of regions) {
      const { estimates, sets } = await estimateRegion(
        recording,
        { region, frame: frames[0] },
        model,
        partOf(job, 0.9, 0.9),
      )
      measured.push({ region, estimate: { ...estimates[0], name }, amplitudes: normalised(sets[0].envelope) })
    }
    return { frames, first, maps, measured }
  })

  checkpoint(job, 'Writing the maps', 0.9)
  const [{ window, step, rows, columns }] = maps
  const summary: MapSummary = {
    version: 1,
    recording: infoOf(recording),
    frames,
    window,
    step,
    rows,
    columns,
    model: model.card.name,
    weightSamples: options.weightSamples ?? WEIGHT_SAMPLES,
    flags: WINDOW_FLAGS,
    files,
    warnings: [
      ...recording.warnings,
      ...maps.flatMap(({ warnings }, n) => warnings.map((warning) => `Frame ${frames[n]}: ${warning}`)),
    ],
  }
  await Promise.all([
    writeVolumes(out, recording, maps),
    writeJson(join(out, 'speckle.json'), summary),
    writeAtomically(join(out, 'report.html'), mapReport(basename(source.path), summary, first, maps[0], measured)),
  ])
  if (measured.length > 0)
    await writeAtomically(join(out, 'regions.csv'), estimatesCsv(measured.map(({ estimate }) => estimate)))
  return summary
}
