import memoize from 'memoize-one'
import { create } from 'zustand'
import type { CaseFiles } from '../../../core/cases/case-files.ts'
import type { CaseWork, Registration, Sweep } from '../../../core/work/case-work.ts'
import { activeRegistration, activeSweep, editActiveSweep, rootOf } from '../../../core/work/edit-work.ts'
import type { FoundCase } from '../../../core/cases/found-case.ts'
import type { Hashes } from '../../../core/work/work-sources.ts'
import { rigidPart } from '../../../core/correction/corrections.ts'
import type { Affine } from '../../../core/geometry/affine.ts'
import { gridCorners } from '../../../core/geometry/grid.ts'
import type { Transform } from '../../../core/geometry/transform.ts'
import type { Volume } from '../../../core/geometry/volume.ts'
import type { SweepShape } from '../../../core/viewing/sweep-shape.ts'

/** The MRI and the active sweep. The views, the cursor and the error map are all in the ultrasound's frame. */
export interface Images {
  /** Names the two images and nothing else. */
  readonly files: CaseFiles
  readonly mri: Volume
  readonly us: Volume
  readonly shape: SweepShape
}

export interface OpenCase {
  /** Everything that the user has done, as one plain value. */
  readonly work: CaseWork
  /** The work that was saved when the case was opened. */
  readonly base: CaseWork | null
  /** Of its files, when they were last read. */
  readonly hashes: Hashes
  /** The files that were read on opening. Of other landmark and transform files, the work holds earlier copies. */
  readonly readPaths: readonly string[]
  /** Why the work that is saved on it could not be read. It must then not be saved over. */
  readonly unrestored?: string
  /** Its entry in a data set, if it came from one. */
  readonly found?: FoundCase
  readonly images: Images
  /** By path. A mask that was removed stays here, for undo. */
  readonly masks: Readonly<Record<string, Volume>>
  readonly warnings: readonly string[]
  readonly past: readonly CaseWork[]
  readonly future: readonly CaseWork[]
}

const UNDO_STEPS = 200

/** Null until the first case opens. After that a case is only ever replaced by another. */
export const useCaseStore = create<{ open: OpenCase | null }>(() => ({ open: null }))

export const currentCase = (): OpenCase => useCaseStore.getState().open!
export const useCase = <Part>(select: (open: OpenCase) => Part): Part => useCaseStore(({ open }) => select(open!))

export const sweepOf = ({ work }: OpenCase): Sweep => activeSweep(work)
export const registrationOf = (open: OpenCase): Registration => activeRegistration(sweepOf(open))
export const maskOf = ({ work, masks }: OpenCase): Volume | undefined => work.mask && masks[work.mask.path]
/** A verdict without it would be about another region than the one that the work asks about. */
export const lacksItsMask = (open: OpenCase): boolean => open.work.mask !== undefined && !maskOf(open)

export function parentOf(sweep: Sweep, { parentId }: Registration): Registration | undefined {
  return sweep.registrations.find(({ id }) => id === parentId)
}

const rigidOverSweep = memoize((usToMri: Transform, us: Volume) => rigidPart(usToMri, gridCorners(us)))

/** A tracker's axes need not be the patient's. Corrections are left out, so that the planes hold still for comparing. */
export function usToPatientOf(open: OpenCase): Affine {
  return rigidOverSweep(rootOf(sweepOf(open), registrationOf(open)).usToMri, open.images.us)
}

export function updateCase(change: (open: OpenCase) => Partial<OpenCase>): void {
  useCaseStore.setState(({ open }) => ({ open: open && { ...open, ...change(open) } }))
}

let lastGesture: unknown

/** A change that can be undone. Successive changes with the same `gesture`, such as one drag, are undone together. */
export function editWork(edit: (work: CaseWork) => CaseWork, gesture?: unknown): void {
  const continues = gesture !== undefined && gesture === lastGesture
  lastGesture = gesture
  updateCase(({ work, past }) => ({
    work: edit(work),
    past: continues ? past : [...past.slice(1 - UNDO_STEPS), work],
    future: [],
  }))
}

export function editSweep(edit: (sweep: Sweep) => Partial<Sweep>, gesture?: unknown): void {
  editWork((work) => editActiveSweep(work, edit), gesture)
}

function travel(from: 'past' | 'future', to: 'past' | 'future'): void {
  lastGesture = undefined
  updateCase((open) => {
    const restored = open[from].at(-1)
    if (!restored) return {}
    // The history of reviews is only ever added to.
    const work = { ...restored, reviews: open.work.reviews }
    return { work, [from]: open[from].slice(0, -1), [to]: [...open[to], open.work] }
  })
}

export const undo = (): void => travel('past', 'future')
export const redo = (): void => travel('future', 'past')
