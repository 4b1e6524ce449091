import type { Estimate } from '../assessment/assessment.ts'
import { patchMeans } from '../assessment/patches.ts'
import type { LoadedCase } from '../cases/loaded-case.ts'
import { withWorkspace, type Workspace } from '../compute/workspace.ts'
import { chainTransforms } from '../geometry/transform.ts'
import { checkpoint, partOf, type Job } from '../job/job.ts'
import { MODEL_ERROR_MM } from './calibration.ts'
import { directionDoubts } from './direction-check.ts'
import { errorTransform, matchedMap, unmatchedMap } from './match-map.ts'
import { completeMatch } from './match.ts'
import { preparePair, type Pair } from './pair.ts'
import { placeSweep } from './placement.ts'
import { prepareSweep } from './sweep.ts'
import { whyDistrust } from './trust.ts'

export interface Images extends Pick<LoadedCase, 'mri' | 'us' | 'usToMri'> {
  /** `mri` is an earlier sweep, not an MRI. */
  readonly sameModality?: boolean
}

/** Prepares the images for matching. The pair lives only as long as `work`. */
export function withPair<Result>(
  { mri, us, usToMri, sameModality }: Images,
  job: Job,
  work: (pair: Pair, workspace: Workspace) => Promise<Result>,
): Promise<Result> {
  return withWorkspace(job, async (workspace) => {
    checkpoint(job, 'Describing the ultrasound', 0)
    const sweep = await prepareSweep(us, workspace, sameModality)
    return work(await preparePair(sweep, mri, usToMri, workspace), workspace)
  })
}

export function estimateByMatching(images: Images, job: Job, modelErrorMm?: number): Promise<Estimate> {
  return withPair(images, job, (pair, workspace) => estimateOfPair(pair, images, workspace, modelErrorMm))
}

export async function estimateOfPair(
  pair: Pair,
  { mri, usToMri }: Images,
  workspace: Workspace,
  modelErrorMm = MODEL_ERROR_MM,
): Promise<Estimate> {
  const best = await placeSweep(pair, { ...workspace, ...partOf(workspace, 0.25, 0.65) })
  const distrust = await whyDistrust(best, pair, mri, workspace)
  checkpoint(workspace, 'Fitting local deformation', 0.65)
  const match = best && !distrust ? await completeMatch(pair, best, workspace) : null

  checkpoint(workspace, 'Mapping the error', 0.85)
  const map = await (match ? matchedMap(pair, match, modelErrorMm, workspace) : unmatchedMap(pair, workspace))
  const correctedUsToMri = match && chainTransforms(errorTransform(pair, match), usToMri)
  const doubts = [...(distrust ? [distrust] : []), ...(await directionDoubts(pair, mri, correctedUsToMri, workspace))]
  const { threads } = workspace.compute
  const device = `CPU, ${threads} ${threads === 1 ? 'thread' : 'threads'}`
  return {
    estimator: 'matching',
    device,
    map,
    patches: patchMeans(map),
    correctedUsToMri,
    matchStrength: best?.strength ?? 0,
    doubts,
    warnings: [],
  }
}
