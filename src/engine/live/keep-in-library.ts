import { dirname, join } from 'node:path'
import type { Estimate } from '../../core/assessment/assessment.ts'
import type { EstimatorOptions } from '../../core/assessment/estimators.ts'
import { activeRegistration, sourceAt } from '../../core/work/edit-work.ts'
import { freshWork, type NamedReading } from '../../core/work/fresh-work.ts'
import { withHashes, workPaths } from '../../core/work/work-sources.ts'
import type { SweepEntry } from '../../core/live/state.ts'
import { currentHashes } from '../formats/current-hashes.ts'
import { writeVolume } from '../formats/write-volume.ts'
import { saveFresh } from '../library/read-sweep.ts'
import { methodOf } from '../saved/estimates.ts'
import { keepEstimate } from '../saved/keep-estimate.ts'
import { updateWork } from '../saved/work-file.ts'
import { workPlace } from '../saved/work-place.ts'
import type { Question } from './inputs.ts'

/** Targets that were placed in the window have other ids, and stay. */
const LIVE_TARGET = 'live-'

/** Adds a sweep and its estimate to the saved work, with the tolerance and the region that it was judged by. */
export async function keepInLibrary(
  caseName: string,
  { id, stage }: SweepEntry,
  reading: NamedReading,
  estimate: Estimate,
  options: EstimatorOptions & Pick<Question, 'region' | 'toleranceMm'>,
): Promise<void> {
  const { toleranceMm, region } = options
  const place = workPlace(sourceAt(reading.files.mri), {})
  const fresh = freshWork(caseName, stage, [reading])
  const named = { ...fresh, sweeps: [{ ...fresh.sweeps[0], name: `Sweep ${id}` }] }
  const { work: saved, sweep } = await saveFresh(place, named)

  const mask = region.mask && sourceAt(join(dirname(reading.files.mri), 'mask.nii.gz'))
  if (mask && region.mask) await writeVolume(mask.path, region.mask)
  const sent = (region.targets ?? []).map((target, n) => ({ ...target, id: `${LIVE_TARGET}${n}` }))
  const targets = [...saved.targets.filter((target) => !target.id.startsWith(LIVE_TARGET)), ...sent]
  const criteria = {
    toleranceMm,
    targets,
    activeSweepId: sweep.id,
    ...(mask && { mask, marginMm: region.marginMm ?? 0 }),
  }
  const hashes = await currentHashes(workPaths({ ...saved, ...criteria }))
  const work = await updateWork(place, (latest = saved) => withHashes({ ...latest, ...criteria }, hashes))
  await keepEstimate(
    place,
    { work, hashes, sweep, registration: activeRegistration(sweep) },
    estimate,
    await methodOf(options),
  )
}
