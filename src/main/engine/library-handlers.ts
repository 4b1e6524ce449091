import { join } from 'node:path'
import { foundPaths } from '../../core/cases/found-case.ts'
import type { LibraryCase } from '../../core/library/library.ts'
import { cohortOf } from '../../core/library/library-cohort.ts'
import { protectInputs } from '../../engine/files/protect-inputs.ts'
import { writeAtomically } from '../../engine/files/write-atomically.ts'
import { assessCase } from '../../engine/library/assess-case.ts'
import { checkCase, listLibrary } from '../../engine/library/list-library.ts'
import { sweepThumbnail } from '../../engine/library/thumbnails.ts'
import { resultsCsv } from '../../engine/report/cohort-csv.ts'
import { renderCohortReport } from '../../engine/report/cohort-report.ts'
import { pngDataUrl } from '../../engine/report/png.ts'
import type { libraryCalls } from '../../ipc/library-calls.ts'
import { calibrated } from './estimator-handlers.ts'
import type { Handlers } from './handler.ts'
import { storeIn } from './saved-handlers.ts'

export const libraryHandlers: Handlers<typeof libraryCalls> = {
  async listLibrary(root, { dataFolder, grant }) {
    const library = await listLibrary(root, storeIn(dataFolder))
    grant(library.cases.flatMap(({ found }) => foundPaths(found)))
    return library
  },
  checkCase: (found, { dataFolder }) => checkCase(found, storeIn(dataFolder)),
  assessCase: ({ found, ...options }, { dataFolder, job }) =>
    assessCase(found, storeIn(dataFolder), calibrated(dataFolder, options), job),
  sweepThumbnail: async (us, { dataFolder, job }) =>
    pngDataUrl(await sweepThumbnail(us, join(dataFolder, 'thumbnails'), job.signal)),
  async exportCohort({ root, path, format, includeIdentifiers }, { dataFolder }) {
    const store = storeIn(dataFolder)
    const { cases, skipped } = await listLibrary(root, store)
    await protectInputs([root, ...cases.flatMap(({ found }) => foundPaths(found))], [path])
    const checked: LibraryCase[] = []
    for (const entry of cases) checked.push(entry.status === 'unchecked' ? await checkCase(entry.found, store) : entry)
    const rows = cohortOf(checked)
    await writeAtomically(
      path,
      format === 'csv' ? resultsCsv(rows, skipped) : renderCohortReport(rows, skipped, { includeIdentifiers }),
    )
  },
}
