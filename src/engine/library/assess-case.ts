import type { EstimatorOptions } from '../../core/assessment/estimators.ts'
import type { FoundCase, FoundSweep } from '../../core/cases/found-case.ts'
import { freshWork } from '../../core/work/fresh-work.ts'
import type { LibraryCase } from '../../core/library/library.ts'
import { InputError } from '../../core/job/input-error.ts'
import { partOf, type Job } from '../../core/job/job.ts'
import { estimateError } from '../assess/estimate-error.ts'
import { methodOf, readEstimate } from '../saved/estimates.ts'
import { keepEstimate } from '../saved/keep-estimate.ts'
import { readResult } from '../saved/results.ts'
import type { WorkStore } from '../saved/work-place.ts'
import { checkCase, placeOfFound } from './list-library.ts'
import { readable, readSweep, saveFresh } from './read-sweep.ts'

/** Gives the reasons why some registrations could not be read. */
async function assessSweep(
  found: FoundCase,
  foundSweep: FoundSweep,
  store: WorkStore,
  options: EstimatorOptions,
  job: Job,
): Promise<string[]> {
  const place = placeOfFound(found, store)
  const readings = await readSweep(found, foundSweep, {}, partOf(job, 0, 0.2))
  const failures = readings.flatMap((reading) => (reading instanceof InputError ? reading.message : []))
  const [images] = readable(readings)
  if (!images) return failures
  const { work, sweep, hashes } = await saveFresh(place, freshWork(found.id, foundSweep.stage, readable(readings)))
  const method = await methodOf(options)
  const subjects = sweep.registrations
    .filter(({ id, origin, file }) => origin === 'header' || file || id === sweep.activeRegistrationId)
    .map((registration) => ({ work, hashes, sweep, registration }))
    .filter((subject) => readResult(place, subject)?.method !== method || !readEstimate(place, subject, method))
  for (const [n, subject] of subjects.entries()) {
    const part = partOf(partOf(job, 0.2, 1), n / subjects.length, (n + 1) / subjects.length)
    const estimate = await estimateError({ ...images, usToMri: subject.registration.usToMri }, options, part)
    await keepEstimate(place, subject, estimate, method)
  }
  return failures
}

/** Assesses, in every sweep, the headers, the transform files and the active registration, unless that has been done. */
export async function assessCase(
  found: FoundCase,
  store: WorkStore,
  options: EstimatorOptions,
  job: Job,
): Promise<LibraryCase> {
  const before = await checkCase(found, store)
  if (before.failure) return before
  const failures: string[] = []
  for (const [n, sweep] of found.sweeps.entries()) {
    try {
      const part = partOf(job, n / found.sweeps.length, (n + 1) / found.sweeps.length)
      failures.push(...(await assessSweep(found, sweep, store, options, part)))
    } catch (error) {
      if (!(error instanceof InputError)) throw error
      failures.push(error.message)
    }
  }
  const after = await checkCase(found, store)
  return failures.length > 0 ? { ...after, failure: [...new Set(failures)].join('\n') } : after
}
