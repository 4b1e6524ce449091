import type { CaseRecord } from '../../core/curation/dataset.ts'
import { keptLandmarks } from '../../core/curation/summary.ts'
import type { TestPatch } from '../../core/evaluation/evaluation.ts'
import { resample } from '../../core/geometry/resample.ts'
import { IDENTITY_TRANSFORM } from '../../core/geometry/transform.ts'
import type { Vec3 } from '../../core/geometry/vec3.ts'
import { InputError } from '../../core/job/input-error.ts'
import type { Job } from '../../core/job/job.ts'
import { estimateByMatching, type Images } from '../../core/matching/estimate-by-matching.ts'
import type { ErrorMap } from '../../core/assessment/assessment.ts'
import { patchesAround } from '../../core/networks/cut-patches.ts'
import {
  imagesOf,
  PAIR_LENGTH,
  PATCH_VOXELS,
  PATCH_SPACING_MM,
  splitPairs,
  type PatchPair,
} from '../../core/networks/patch-input.ts'
import { featuresOf } from '../../core/networks/predict.ts'
import type { ScoreFeatures } from '../../core/networks/score-features.ts'
import { loadCase } from '../cases/load-case.ts'
import {
  acquiredFiles,
  readCaseVolume,
  readDeformation,
  readPatches,
  type OpenDataset,
} from '../curation/read-dataset.ts'

/** What a network may look at. Each part is made when it is first asked for. */
export interface View {
  readonly points: readonly Vec3[]
  readonly pairs: () => Promise<PatchPair[]>
  readonly features: () => Promise<ScoreFeatures>
}

/** One case under one misregistration, with the patches that are scored in it. */
export interface Scene extends View {
  readonly record: CaseRecord
  readonly patches: readonly Omit<TestPatch, 'mutualInformation'>[]
  readonly search: () => Promise<ErrorMap>
  /** The same with the MRI blanked. */
  readonly blanked: View
}

function once<T>(make: () => Promise<T>): () => Promise<T> {
  let made: Promise<T> | undefined
  return () => (made ??= make())
}

export function requireNetworkPatches({ path, settings }: OpenDataset): void {
  if (settings.patchVoxels !== PATCH_VOXELS || settings.spacingMm !== PATCH_SPACING_MM) {
    throw new InputError(
      `${path}: The networks take patches of ${PATCH_VOXELS} voxels at ${PATCH_SPACING_MM} mm. Curate it with those.`,
    )
  }
}

function sceneOf(
  parts: Omit<Scene, 'features' | 'search' | 'blanked'>,
  images: () => Promise<Images>,
  job: Job,
): Scene {
  const blankPair = (pair: PatchPair): PatchPair => {
    const copy = pair.slice()
    imagesOf(copy)[0].fill(0)
    return copy
  }
  const blankFeatures = async (): Promise<ScoreFeatures> => {
    const { mri, ...rest } = await images()
    return featuresOf({ ...rest, mri: { ...mri, voxels: new Uint8Array(mri.voxels.length) } }, job)
  }
  return {
    ...parts,
    features: once(async () => featuresOf(await images(), job)),
    search: once(async () => (await estimateByMatching(await images(), job)).map),
    blanked: {
      points: parts.points,
      pairs: async () => (await parts.pairs()).map(blankPair),
      features: once(blankFeatures),
    },
  }
}

export function* simulatedScenes(dataset: OpenDataset, record: CaseRecord, job: Job): Generator<Scene> {
  const [mri, us] = (['mri', 'us'] as const).map((image) => once(() => readCaseVolume(dataset, record, image)))
  for (const [deformation, { protocol }] of record.deformations.entries()) {
    const rows = [...record.samples.keys()].filter((row) => record.samples[row].deformation === deformation)
    if (rows.length === 0) continue
    const images = once(async () => ({
      mri: await mri(),
      us: await resample(await us(), record.grid, await readDeformation(dataset, record, deformation), job),
      usToMri: IDENTITY_TRANSFORM,
    }))
    const patches = rows.map((row) => {
      const { sampling, errorMm } = record.samples[row]
      return { case: record.id, patient: record.patient, sample: String(row), protocol, sampling, trueMm: errorMm }
    })
    const points = rows.map((row) => record.samples[row].centreRas)
    yield sceneOf(
      { record, patches, points, pairs: once(async () => splitPairs(await readPatches(dataset, record, rows))) },
      images,
      job,
    )
  }
}

export const landmarkSample = (number: number): string => `landmark-${number}`

/** The case as it came, from its own files. Null when it has no files or no landmarks. */
export async function acquiredScene(dataset: OpenDataset, record: CaseRecord, job: Job): Promise<Scene | null> {
  const [files, landmarks] = [acquiredFiles(dataset, record), keptLandmarks(record)]
  if (!files || landmarks.length === 0) return null
  const images = await loadCase(files, job)
  const points = landmarks.map(({ us }) => us)
  const patches = landmarks.map(({ number, acquiredMm }) => ({
    case: record.id,
    patient: record.patient,
    sample: landmarkSample(number),
    protocol: 'acquired' as const,
    sampling: 'landmarks' as const,
    trueMm: acquiredMm,
  }))
  const pairs = once(async () => {
    const cut = splitPairs(new Float32Array(points.length * PAIR_LENGTH))
    const source = await patchesAround(images, points, job)
    cut.forEach((pair, n) => source(n, pair))
    return cut
  })
  return sceneOf({ record, patches, points, pairs }, async () => images, job)
}
