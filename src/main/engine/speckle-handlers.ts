import { join } from 'node:path'
import type { Job } from '../../core/job/job.ts'
import { aspectOf, bModePicture } from '../../core/speckle/display/pictures.ts'
import { estimateRegion } from '../../core/speckle/estimate-region.ts'
import { mapFrame } from '../../core/speckle/map/map-frame.ts'
import type { SpeckleModel } from '../../core/speckle/network/model.ts'
import type { Source } from '../../core/speckle/settings.ts'
import { detectFrame, infoOf, type Recording } from '../../core/speckle/signal/recording.ts'
import { normalised } from '../../core/speckle/statistics/misfit.ts'
import { mapFile } from '../../engine/speckle/map-file.ts'
import { readSpeckleModel } from '../../engine/speckle/model-file.ts'
import { openRecording } from '../../engine/speckle/open-recording.ts'
import { writePhantom } from '../../engine/speckle/write-phantom.ts'
import type { speckleCalls } from '../../ipc/speckle-calls.ts'
import type { Handlers } from './handler.ts'

const PICTURE_PX = 900

let kept: { key: string; recording: Recording } | undefined
let model: SpeckleModel | undefined

/** The same model each time, so that its weights are drawn once. */
const shippedModel = async (): Promise<SpeckleModel> => (model ??= await readSpeckleModel())

/** Every call names its source, so that a new engine can carry on after a crash. */
async function recordingOf(source: Source, job: Job): Promise<Recording> {
  const key = JSON.stringify(source)
  if (kept?.key !== key) kept = { key, recording: await openRecording(source, job.signal) }
  return kept.recording
}

export const speckleHandlers: Handlers<typeof speckleCalls> = {
  async writeSpecklePhantom(_request, { dataFolder, grant }) {
    const path = join(dataFolder, 'demo', 'Simulated phantom.mha')
    await writePhantom(path)
    grant([path])
    return { path, signal: 'iq' }
  },
  async openSpeckle(source, { job }) {
    kept = undefined
    return infoOf(await recordingOf(source, job))
  },
  async drawSpeckle({ source, frame }, { job }) {
    const recording = await recordingOf(source, job)
    return bModePicture(await detectFrame(recording, frame, job), aspectOf(recording), PICTURE_PX)
  },
  async mapSpeckle({ source, frame, settings }, { job }) {
    const detected = await detectFrame(await recordingOf(source, job), frame, job)
    return mapFrame(detected, settings, await shippedModel(), job)
  },
  async estimateSpeckle({ source, ...options }, { job }) {
    const { sets, ...found } = await estimateRegion(await recordingOf(source, job), options, await shippedModel(), job)
    return { ...found, amplitudes: normalised(sets[0].envelope) }
  },
  async exportSpeckle({ source, settings, ...options }, { job }) {
    await mapFile(source, { ...settings, ...options }, job)
  },
}
