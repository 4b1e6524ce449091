import { statSync } from 'node:fs'
import { join, resolve } from 'node:path'
import memoize from 'memoize-one'
import type { CaseRecord } from '../../core/curation/dataset.ts'
import { deformationMap } from '../../core/curation/deformation-map.ts'
import { patchGrid } from '../../core/curation/patch-grid.ts'
import { InputError } from '../../core/job/input-error.ts'
import { curateDataset } from '../../engine/curation/curate-dataset.ts'
import { DATASET_FILES } from '../../engine/curation/layout.ts'
import {
  readCaseVolume,
  readDataset,
  readDeformation,
  readPatches,
  type OpenDataset,
} from '../../engine/curation/read-dataset.ts'
import { earlierRecipe } from '../../engine/curation/recipe.ts'
import type { datasetCalls } from '../../ipc/dataset-calls.ts'
import type { Handlers } from './handler.ts'

const writtenAt = (folder: string): number | undefined =>
  statSync(join(folder, DATASET_FILES.dataset), { throwIfNoEntry: false })?.mtimeMs

/** The list is long, and every step through the patches needs it. */
const listOf = memoize((folder: string, _writtenAt?: number) => readDataset(folder))

async function openCase({ folder, id }: { folder: string; id: string }): Promise<[OpenDataset, CaseRecord]> {
  const dataset = await listOf(folder, writtenAt(folder))
  const record = dataset.cases.find((candidate) => candidate.id === id)
  if (!record) throw new InputError(`${folder} no longer holds ${id}. Open the data set again.`)
  return [dataset, record]
}

let lastRun: Promise<unknown> = Promise.resolve()

/** A cancelled run may still be writing when the next is asked for. */
async function inTurn(run: () => Promise<unknown>): Promise<void> {
  lastRun = lastRun.then(run, run)
  await lastRun
}

export const datasetHandlers: Handlers<typeof datasetCalls> = {
  curateDataset: ({ source, folder, ...options }, { job }) => inTurn(() => curateDataset(source, folder, options, job)),

  resumeDataset: ({ folder, ...changes }, { job }) =>
    inTurn(async () => {
      const source = (await earlierRecipe(folder))?.source
      if (!source) throw new InputError(`${folder} was not made from files, so it cannot be curated again here.`)
      await curateDataset(resolve(folder, source), folder, changes, job)
    }),

  async openDataset({ folder }) {
    await lastRun.catch(() => {})
    const written = writtenAt(folder)
    return written === undefined && (await earlierRecipe(folder)) ? null : listOf(folder, written)
  },

  async datasetVolumes(request) {
    const found = await openCase(request)
    const [mri, us, usAcquired] = await Promise.all(
      (['mri', 'us', 'usAcquired'] as const).map((image) => readCaseVolume(...found, image)),
    )
    return { mri, us, usAcquired }
  },

  async datasetDeformation(request) {
    const found = await openCase(request)
    const [us, deformedToMri] = await Promise.all([
      readCaseVolume(...found, 'us'),
      readDeformation(...found, request.index),
    ])
    return { deformedToMri, map: deformationMap(us, deformedToMri) }
  },

  async datasetPatches(request) {
    const [dataset, record] = await openCase(request)
    const pair = await readPatches(dataset, record, [request.index])
    const grid = patchGrid(record.grid, record.samples[request.index].centreVoxel, dataset.settings.patchVoxels)
    return {
      mri: { ...grid, voxels: pair.slice(0, pair.length / 2) },
      us: { ...grid, voxels: pair.slice(pair.length / 2) },
    }
  },
}
