import type { Job } from '../../core/job/job.ts'
import { estimateRegion, type RegionEstimates, type RegionOptions } from '../../core/speckle/estimate-region.ts'
import type { Region, Source } from '../../core/speckle/settings.ts'
import { infoOf, type RecordingInfo } from '../../core/speckle/signal/recording.ts'
import { aboutFile } from '../files/about-file.ts'
import { protectInputs } from '../files/protect-inputs.ts'
import { writeAtomically } from '../files/write-atomically.ts'
import { estimatesCsv } from './estimates-csv.ts'
import { readSpeckleModel } from './model-file.ts'
import { openRecording } from './open-recording.ts'

export interface FileEstimates extends RegionEstimates {
  readonly recording: RecordingInfo
}

export async function estimateFile(
  source: Source,
  options: Omit<RegionOptions, 'region'> & Partial<Region> & { readonly model?: string; readonly csv?: string },
  job: Job,
): Promise<FileEstimates> {
  if (options.csv) await protectInputs([source.path], [options.csv])
  const [recording, model] = await Promise.all([
    openRecording(source, job.signal, true),
    readSpeckleModel(options.model),
  ])
  const { samples = [0, recording.samples], lines = [0, recording.lines], ellipse } = options
  const { estimates, repeats, warnings } = await aboutFile(source.path, () =>
    estimateRegion(recording, { ...options, region: { samples, lines, ellipse } }, model, job),
  )
  if (options.csv) await writeAtomically(options.csv, estimatesCsv(estimates))
  return { estimates, repeats, recording: infoOf(recording), warnings: [...recording.warnings, ...warnings] }
}
