import { create } from 'zustand'
import type { CaseRecord, Dataset } from '../../core/curation/dataset.ts'
import { DEFAULT_CURATION } from '../../core/curation/settings.ts'
import { callEngine, type CallRequest } from '../bridge/engine.ts'
import { main } from '../bridge/main.ts'
import { runJob } from '../shell/jobs.ts'
import { attempt } from '../shell/notify.ts'

export const MODES = {
  overview: 'Overview',
  registration: 'Registration',
  deformation: 'Deformations',
  patches: 'Patches',
}
export const CURATING = 'Data set'
const REMEMBERED = 'dataset'

export const useDatasets = create(() => ({
  /** The open data set's folder; `dataset` is null while that is unfinished. */
  folder: null as string | null,
  dataset: null as Dataset | null,
  curating: false,
  mode: 'overview' as keyof typeof MODES,
  caseId: null as string | null,
  /** A landmark's number, and indices into the case's deformations and samples. */
  landmark: null as number | null,
  deformation: 0,
  sample: 0,
  /** The ultrasound's opacity over the MRI. */
  mix: 1,
  edges: true,
  /** What the user is being asked to give a reason for. */
  excluding: null as { case: string; landmark: number | null } | null,
}))

/** What the form for a new data set holds. */
export const useDraft = create(() => ({ source: '', folder: '', settings: DEFAULT_CURATION, replace: false }))

export function chosenCase({
  dataset,
  caseId,
}: {
  dataset: Dataset | null
  caseId: string | null
}): CaseRecord | undefined {
  return dataset?.cases.find(({ id }) => id === caseId) ?? dataset?.cases[0]
}

export function selectCase(caseId: string | null): void {
  useDatasets.setState({ caseId, landmark: null, deformation: 0, sample: 0 })
}

async function openDataset(folder: string): Promise<void> {
  const dataset = await callEngine('openDataset', { folder })
  const same = folder === useDatasets.getState().folder
  // The samples are new after an exclusion, but the case and its landmarks are still the same.
  useDatasets.setState({
    folder,
    dataset,
    deformation: 0,
    sample: 0,
    ...(!same && { mode: 'overview', caseId: null, landmark: null }),
  })
  await main.call('rememberPaths', { name: REMEMBERED, paths: [folder] })
}

export const showDataset = (folder: string): void =>
  attempt('The data set could not be opened', () => openDataset(folder))

export async function chooseDataset(): Promise<void> {
  const [folder] = await main.call('choosePaths', { title: 'Open a curated data set', pick: 'folder' })
  if (folder) showDataset(folder)
}

let recalled = false

export async function reopenLastDataset(): Promise<void> {
  if (recalled) return
  recalled = true
  const [folder] = await main.call('recallPaths', { name: REMEMBERED })
  if (folder) showDataset(folder)
}

export function closeDataset(): void {
  useDatasets.setState({ folder: null, dataset: null })
}

function curate(folder: string, run: () => Promise<void>): void {
  attempt('The data set could not be curated', async () => {
    useDatasets.setState({ curating: true })
    try {
      await run()
      await openDataset(folder)
    } catch (error) {
      // An open data set may have been left unfinished. The form, though, stays as it is, to try again.
      if (folder === useDatasets.getState().folder) await openDataset(folder)
      throw error
    } finally {
      useDatasets.setState({ curating: false })
    }
  })
}

export function curateDraft(): void {
  const draft = useDraft.getState()
  curate(draft.folder, () => runJob(CURATING, 'curateDataset', draft))
}

export function resumeDataset(changes: Omit<CallRequest<'resumeDataset'>, 'folder'> = {}): void {
  const folder = useDatasets.getState().folder!
  curate(folder, () => runJob(CURATING, 'resumeDataset', { folder, ...changes }))
}
