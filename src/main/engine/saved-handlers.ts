import { join } from 'node:path'
import { setImmediate } from 'node:timers/promises'
import type { Estimate } from '../../core/assessment/assessment.ts'
import type { EstimatorOptions } from '../../core/assessment/estimators.ts'
import type { CaseWork } from '../../core/work/case-work.ts'
import { activeRegistration, activeSweep, newId } from '../../core/work/edit-work.ts'
import { imageFiles, withHashes, workPaths } from '../../core/work/work-sources.ts'
import { estimateError } from '../../engine/assess/estimate-error.ts'
import { protectInputs } from '../../engine/files/protect-inputs.ts'
import { writeAtomically } from '../../engine/files/write-atomically.ts'
import { currentHashes } from '../../engine/formats/current-hashes.ts'
import { renderWorkReport } from '../../engine/report/work-report.ts'
import { basisOf, type Subject } from '../../engine/saved/basis.ts'
import { methodOf, readEstimate } from '../../engine/saved/estimates.ts'
import { keepEstimate } from '../../engine/saved/keep-estimate.ts'
import { mergeWork } from '../../engine/saved/merge-work.ts'
import { reclaimWork } from '../../engine/saved/moved-work.ts'
import { fingerprint } from '../../engine/saved/packed-json.ts'
import { addReviews, readReviews } from '../../engine/saved/reviews.ts'
import { readWork, saveWork } from '../../engine/saved/work-file.ts'
import { workPlace, type WorkStore } from '../../engine/saved/work-place.ts'
import type { RestoredWork, savedCalls } from '../../ipc/saved-calls.ts'
import { calibrated } from './estimator-handlers.ts'
import type { CallContext, Handlers } from './handler.ts'
import { openImages } from './open-images.ts'

export const storeIn = (dataFolder: string): WorkStore => ({ privateFolder: join(dataFolder, 'cases') })

/** Files that were added since the case was opened are hashed now. */
async function subjectOf(open: RestoredWork, registrationId?: string): Promise<Subject> {
  const hashes = {
    ...(await currentHashes(workPaths(open.work).filter((path) => !(path in open.hashes)))),
    ...open.hashes,
  }
  const work = withHashes(open.work, hashes)
  const sweep = activeSweep(work)
  const registration = activeRegistration({
    ...sweep,
    activeRegistrationId: registrationId ?? sweep.activeRegistrationId,
  })
  return { work, hashes, sweep, registration }
}

const inViewOf = (work: CaseWork): string => fingerprint({ ...work, sweeps: activeSweep(work) })

async function estimateOf(
  subject: Subject,
  options: EstimatorOptions,
  { job, dataFolder }: CallContext,
): Promise<Estimate> {
  const { work, sweep, registration, hashes } = subject
  const place = workPlace(work.mri, storeIn(dataFolder))
  const method = await methodOf(options)
  const saved = readEstimate(place, subject, method)
  if (saved) return saved.estimate
  const images = await openImages(imageFiles(work, sweep), job)
  const estimate = await estimateError({ ...images, usToMri: registration.usToMri }, options, job)
  const paths = [work.mri.path, sweep.us.path]
  // The verdict does not wait for the disk, and an estimate that could not be kept is simply made again.
  void setImmediate()
    .then(async () => {
      const now = await currentHashes(paths)
      if (paths.every((path) => now[path] === hashes[path])) await keepEstimate(place, subject, estimate, method)
    })
    .catch(console.error)
  return estimate
}

export const savedHandlers: Handlers<typeof savedCalls> = {
  async restoreWork(fresh, { dataFolder, grant }) {
    await reclaimWork(fresh.mri, storeIn(dataFolder))
    const place = workPlace(fresh.mri, storeIn(dataFolder))
    const saved = readWork(place)?.work
    const merged = { ...mergeWork(saved, fresh), reviews: readReviews(place) }
    const hashes = await currentHashes(workPaths(merged))
    grant(workPaths(merged))
    return { work: withHashes(merged, hashes), hashes, base: saved ?? null }
  },
  async saveWork({ base, overrule, ...open }, { dataFolder }) {
    const subject = await subjectOf(open)
    const place = workPlace(subject.work.mri, storeIn(dataFolder))
    const { work, folder, conflicts } = await saveWork(subject.work, place, { base, hashes: subject.hashes, overrule })
    const editedElsewhere = inViewOf(work) !== inViewOf(subject.work)
    return { folder, besideData: folder === place.folders[0], basis: basisOf(subject), conflicts, editedElsewhere }
  },
  async estimateError({ estimator, model, registrationId, ...open }, context) {
    return estimateOf(
      await subjectOf(open, registrationId),
      calibrated(context.dataFolder, { estimator, model }),
      context,
    )
  },
  async addReview(request, { dataFolder }) {
    const subject = await subjectOf(request)
    const { work, sweep, registration } = subject
    const review = {
      id: newId(),
      ...request.review,
      time: new Date().toISOString(),
      sweepId: sweep.id,
      sweepName: sweep.name,
      registrationId: registration.id,
      registrationName: registration.name,
      toleranceMm: work.toleranceMm,
      basis: basisOf(subject),
    }
    await addReviews(workPlace(work.mri, storeIn(dataFolder)), [review])
    return review
  },
  async exportReport({ estimator, model, path, forPrinting, includeIdentifiers, warnings, ...open }, context) {
    await protectInputs(workPaths(open.work), [path])
    const subject = await subjectOf(open)
    const options = calibrated(context.dataFolder, { estimator, model })
    const estimate = await estimateOf(subject, options, context)
    const images = await openImages(imageFiles(subject.work, subject.sweep), context.job)
    const report = await renderWorkReport(subject, { ...images, warnings }, estimate, {
      ...options,
      includeIdentifiers,
    })
    if (forPrinting) return report
    await writeAtomically(path, report)
    return null
  },
}
