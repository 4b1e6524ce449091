import { create } from 'zustand'
import type { CaseWork } from '../../../core/work/case-work.ts'
import type { SaveReceipt } from '../../../ipc/saved-calls.ts'
import { callEngine, failedBy } from '../../bridge/engine.ts'
import { notifyFailure } from '../../shell/notify.ts'
import { currentCase, useCaseStore, type Images, type OpenCase } from '../case/case-store.ts'

interface Saving {
  /** The last save of the open case, with the work that it held. */
  readonly saved: (SaveReceipt & { readonly work: CaseWork }) | null
  /** Why its latest work is not on disk. */
  readonly problem: string | null
  /** The problem is that someone else has changed the same thing. */
  readonly inConflict: boolean
}

const UNSAVED: Saving = { saved: null, problem: null, inConflict: false }

export const useSaving = create<Saving>(() => UNSAVED)

/** By MRI, so that a case that is left in the middle of a save still gets its last one. */
const waiting = new Map<string, { open: OpenCase; overrule: boolean }>()
/** For each opening of a case, its work when it was last saved. Only the edits since then are saved next. */
const bases = new WeakMap<Images, CaseWork>()
let saving: Promise<void> | null = null

async function save(open: OpenCase, overrule: boolean, crashesLeft = 1): Promise<void> {
  const { work, hashes, images } = open
  const stillOpen = (): boolean => currentCase().images === images
  const fail = (error: Error, inConflict: boolean): void => {
    if (stillOpen()) useSaving.setState({ problem: error.message, inConflict })
    else notifyFailure(`The last changes to ${work.name} were not saved`, error)
  }
  try {
    const receipt = await callEngine('saveWork', { work, hashes, base: bases.get(images) ?? open.base, overrule })
    const conflicts = new Intl.ListFormat('en-GB').format(receipt.conflicts)
    if (conflicts) return fail(new Error(`Someone else has changed ${conflicts} too, and saved first.`), true)
    bases.set(images, work)
    if (stillOpen()) useSaving.setState({ ...UNSAVED, saved: { ...receipt, work } })
  } catch (error) {
    if (failedBy(error, 'crashed') && crashesLeft > 0) return save(open, overrule, crashesLeft - 1)
    fail(error as Error, false)
  }
}

async function saveAllWaiting(): Promise<void> {
  // A map's iterator also reaches what is added while it runs.
  for (const [key, { open, overrule }] of waiting) {
    waiting.delete(key)
    await save(open, overrule)
  }
  saving = null
}

/** Starts at once. Changes that come during a save, as in a drag, go together in the next. */
export function saveNow(overrule = false): void {
  const open = currentCase()
  if (open.unrestored) return useSaving.setState({ problem: `${open.unrestored} Then open the case again.` })
  waiting.set(open.work.mri.path, { open, overrule })
  saving ??= saveAllWaiting()
}

export const savesFinished = (): Promise<void> => saving ?? Promise.resolve()

useCaseStore.subscribe(({ open }, { open: before }) => {
  if (open?.images !== before?.images) useSaving.setState(UNSAVED)
  if (open && open.work !== before?.work) saveNow()
})
