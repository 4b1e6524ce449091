import { basename } from 'node:path'
import { setTimeout } from 'node:timers/promises'
import type { FoundCase } from '../../core/cases/found-case.ts'
import { fileStem } from '../../core/cases/guess-roles.ts'
import { InputError } from '../../core/job/input-error.ts'
import { IDENTITY_TRANSFORM } from '../../core/geometry/transform.ts'
import type { Job } from '../../core/job/job.ts'
import { DEFAULT_PROFILE } from '../../core/live/profile.ts'
import { sourceAt } from '../../core/work/edit-work.ts'
import { findCases } from '../cases/find-cases.ts'
import { readVolume } from '../formats/read-volume.ts'
import { readWork } from '../saved/work-file.ts'
import { workPlace } from '../saved/work-place.ts'
import type { Emit } from './session-events.ts'
import { readRegistration } from './take-files.ts'
import { Theatre, type TheatreOptions } from './theatre.ts'

export interface Performance {
  readonly theatre: Theatre
  /** Plays to the end, resting for `pauseMs` after each verdict. */
  readonly play: (pauseMs: number) => Promise<void>
}

export type PerformanceOptions = Omit<TheatreOptions, 'profile' | 'mri' | 'watch'>

async function chooseCase(source: string, id?: string): Promise<FoundCase> {
  const { cases } = await findCases(source)
  const found = id === undefined ? cases.at(-1) : cases.find((other) => other.id === id)
  if (found) return found
  const others = cases.length > 0 ? ` It holds ${cases.map((other) => other.id).join(', ')}.` : ''
  throw new InputError(`${source} holds no case${id ? ` called ${id}` : ''} with an MRI and a sweep.${others}`)
}

/** Feeds a session with the sweeps and registrations of any case that the library opens: by default, the folder's last. */
export async function openReplay(
  source: string,
  options: PerformanceOptions & { readonly caseId?: string },
  job: Job,
  emit: Emit,
): Promise<Performance> {
  const { mris, sweeps } = await chooseCase(source, options.caseId)
  const [{ path: mri }] = mris
  const targets = readWork(workPlace(sourceAt(mri), {}))?.work.targets
  const region = options.region?.targets?.length ? options.region : { ...options.region, targets }
  const profile = { ...DEFAULT_PROFILE, connection: { mode: 'none' as const } }
  const theatre = await Theatre.open({ ...options, profile, mri, region }, job, emit)
  const { session } = theatre
  const { signal } = job

  async function play(pauseMs: number): Promise<void> {
    // The library sorts by stage, and a saved operation's folders are numbered in the order of arrival.
    const arrival = (path: string): number => Number(/sweep-(\d+).us\.nii$/.exec(path)?.[1] ?? 0)
    for (const { path, stage, registrations } of sweeps.toSorted((a, b) => arrival(a.path) - arrival(b.path))) {
      const image = { name: fileStem(path), ...(await readVolume(path, { signal })) }
      for (const [n, file] of (registrations.length > 0 ? registrations : [null]).entries()) {
        if (!options.transform)
          session.inputs.registration = file
            ? { name: basename(file.path), ...(await readRegistration(file.path, undefined, { signal })), warnings: [] }
            : { name: null, usToMri: IDENTITY_TRANSFORM, warnings: [] }
        if (n === 0) session.addSweep(image, stage)
        else session.reconsider()
        await session.idle()
        await setTimeout(pauseMs, null, { signal })
      }
    }
  }
  return { theatre, play }
}
