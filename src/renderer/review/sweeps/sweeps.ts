import type { Stage } from '../../../core/work/case-work.ts'
import type { FoundSweep } from '../../../core/cases/found-case.ts'
import { imageFiles } from '../../../core/work/work-sources.ts'
import { STAGE_WORDS } from '../../../core/display/verdict-look.ts'
import { attempt } from '../../shell/notify.ts'
import { currentCase, editSweep, editWork, sweepOf, type OpenCase } from '../case/case-store.ts'
import { openFiles, openFound } from '../case/open-case.ts'
import { chooseFor, NOT_OPENED } from '../case/open-paths.ts'

export interface SweepChoice {
  readonly name: string
  readonly stage: Stage
  readonly usPath: string
  /** Absent for a sweep of the data set that has not been opened yet. */
  readonly id?: string
  readonly inDataSet: boolean
  readonly show: () => void
}

/** The sweeps of the work and of its data set, in the order of the operation. */
export function sweepChoices({ work, found }: OpenCase): SweepChoice[] {
  const mri = found?.mris.find(({ path }) => path === work.mri.path)
  const showFound = (sweep: FoundSweep): void => attempt(NOT_OPENED, () => openFound(found!, mri, sweep))
  const opened = work.sweeps.map((sweep): SweepChoice => {
    const { id, name, stage, us } = sweep
    const listed = found?.sweeps.find(({ path }) => path === us.path)
    const showSaved = (): void => attempt(NOT_OPENED, () => openFiles(imageFiles(work, sweep), work.name, { found }))
    return {
      id,
      name,
      stage,
      usPath: us.path,
      inDataSet: Boolean(listed),
      show: listed ? () => showFound(listed) : showSaved,
    }
  })
  const unopened = (found?.sweeps ?? [])
    .filter(({ path }) => opened.every(({ usPath }) => usPath !== path))
    .map((sweep) => ({
      name: STAGE_WORDS[sweep.stage],
      stage: sweep.stage,
      usPath: sweep.path,
      inDataSet: true,
      show: () => showFound(sweep),
    }))
  const order = Object.keys(STAGE_WORDS)
  return [...opened, ...unopened].sort((a, b) => order.indexOf(a.stage) - order.indexOf(b.stage))
}

export function showNextSweep(): void {
  const open = currentCase()
  const choices = sweepChoices(open)
  if (choices.length > 1) choices[(choices.findIndex(({ id }) => id === sweepOf(open).id) + 1) % choices.length].show()
}

/** Shows the open sweep as it is saved. */
export function openAgain(): void {
  const { work, found, images } = currentCase()
  attempt(NOT_OPENED, () => openFiles(images.files, work.name, { found }))
}

export function addSweep(stage: Stage): void {
  const { work, found } = currentCase()
  attempt(NOT_OPENED, async () => {
    const [us] = await chooseFor('us')
    if (us) await openFiles({ mri: work.mri.path, mriSeries: work.mri.series, us }, work.name, { found, stage })
  })
}

export function setStage(stage: Stage): void {
  editSweep((sweep) => ({ stage, name: sweep.name.replace(STAGE_WORDS[sweep.stage], STAGE_WORDS[stage]) }))
}

/** Only one that is not shown, so that it can be undone. */
export function removeSweep(id: string): void {
  editWork((work) => ({ ...work, sweeps: work.sweeps.filter((sweep) => sweep.id !== id || id === work.activeSweepId) }))
}
