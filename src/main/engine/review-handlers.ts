import { join } from 'node:path'
import { RESEARCH_NOTICE } from '../../core/assessment/assessment.ts'
import { voxelCount } from '../../core/geometry/grid.ts'
import type { Volume } from '../../core/geometry/volume.ts'
import { forDisplay, withinGraphics } from '../../core/viewing/for-display.ts'
import { inputPaths } from '../../core/cases/case-files.ts'
import { foundPaths } from '../../core/cases/found-case.ts'
import { loadCase } from '../../engine/cases/load-case.ts'
import { writeDemoCase } from '../../engine/demo/write-demo-case.ts'
import { protectInputs } from '../../engine/files/protect-inputs.ts'
import { currentHashes } from '../../engine/formats/current-hashes.ts'
import { writeLandmarks } from '../../engine/formats/write-landmarks.ts'
import { writeRegistration } from '../../engine/register/write-registration.ts'
import type { reviewCalls } from '../../ipc/review-calls.ts'
import type { Handlers } from './handler.ts'
import { identifyPaths } from './identify-paths.ts'
import { loadMask } from './load-mask.ts'
import { loadAndKeep, openImages } from './open-images.ts'

export const reviewHandlers: Handlers<typeof reviewCalls> = {
  async identifyPaths(paths, { grant }) {
    const identified = await identifyPaths(paths)
    if (identified.kind === 'cases') grant(identified.cases.flatMap(foundPaths))
    return identified
  },
  async writeDemo(_request, { job, dataFolder, grant }) {
    const files = await writeDemoCase(join(dataFolder, 'demo'), {}, job)
    grant(inputPaths(files))
    return files
  },
  async loadCase(files, { job }) {
    const loaded = await loadAndKeep(files, job)
    const warnings = [...loaded.warnings]
    const shown = async (name: string, volume: Volume): Promise<Volume> => {
      const fitting = await withinGraphics(forDisplay(volume), job)
      if (voxelCount(fitting) < voxelCount(volume))
        warnings.push(
          `The ${name} is too large to draw, so the views average it to ${fitting.size.join('×')} voxels. It is assessed as it is.`,
        )
      return fitting
    }
    return { ...loaded, mri: await shown('MRI', loaded.mri), us: await shown('ultrasound', loaded.us), warnings }
  },
  async loadAdditions(given, { job }) {
    // A file is checked against the images.
    const { mri, us } = await openImages(given, job)
    const { files, usToMri, landmarks, warnings } = await loadCase(given, job, [
      { volume: mri, warnings: [] },
      { volume: us, warnings: [] },
    ])
    return { files, usToMri, landmarks, warnings }
  },
  loadMask: (path, { job }) => loadMask(path, job),
  hashFiles: currentHashes,
  async writeRegistration({ files, usToMri, sources, ...outputs }, { job }) {
    await protectInputs(sources, [outputs.transform ?? [], outputs.mri ?? []].flat())
    await writeRegistration(outputs, { ...(await openImages(files, job)), files, usToMri }, job)
  },
  async writeLandmarks({ path, sources, pairs }) {
    await protectInputs(sources, [path])
    await writeLandmarks(path, pairs, { description: RESEARCH_NOTICE })
  },
}
