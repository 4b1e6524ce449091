// Generated inputs of each size. No estimator was tuned on these seeds.
import { linkSync, mkdirSync, mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, extname, join } from 'node:path'
import { chain, scaling, translation } from '../../src/core/geometry/affine.ts'
import { resample } from '../../src/core/geometry/resample.ts'
import { IDENTITY_TRANSFORM } from '../../src/core/geometry/transform.ts'
import { perAxis } from '../../src/core/geometry/vec3.ts'
import { createJob } from '../../src/engine/compute/create-job.ts'
import { writeNpy } from '../../src/engine/curation/npy.ts'
import { writeDemoCase } from '../../src/engine/demo/write-demo-case.ts'
import { writeVolume } from '../../src/engine/formats/write-volume.ts'
import { hasData } from '../../test/shared-data.ts'
import { rfFrame } from '../../test/speckle-signals.ts'
import { REAL_PAIRS, volumeAt } from '../accuracy/data.ts'
import { measureCli, Skipped } from './measure.ts'
import { cached, type Size } from './rows.ts'

export type Pair = Record<'mri' | 'us' | 'landmarks', string>

const SEED = 101
export const COHORT_CASES = { small: 2, full: 2, ten: 20 }
const DEFORMATIONS = { small: 1, full: 2, ten: 20 }
const FRAMES = { small: [64, 512], full: [256, 2048], ten: [810, 6476] }

const scratch = mkdtempSync(join(tmpdir(), 'shiftscope-'))
process.once('exit', () => rmSync(scratch, { recursive: true, force: true }))
process.once('SIGINT', () => process.exit(130))

/** An empty folder, so that no run resumes an earlier one. */
export const freshFolder = (): string => mkdtempSync(join(scratch, 'run-'))

/** Case24's FLAIR is the first. */
export function realPairs(): Pair[] {
  if (!hasData('resect')) throw new Skipped('RESECT in `SHIFTSCOPE_TEST_DATA`')
  return REAL_PAIRS.map(({ files }) => files as Pair)
}

export async function simulatedPair(seed: number, fullSize: boolean): Promise<Pair> {
  return (await writeDemoCase(freshFolder(), { seed, fullSize }, createJob())) as Pair
}

/** Ten times is the full-size case with its sweep resampled to ten times the voxels, uncompressed. */
export const pairOf: (size: Size) => Promise<Pair> = cached(async (size: Size) => {
  if (size !== 'ten') return simulatedPair(SEED, size === 'full')
  const [full, factor, us] = [await pairOf('full'), Math.cbrt(10), join(freshFolder(), 'sweep.nii')]
  const sweep = await volumeAt(full.us)
  const corner = translation(perAxis(() => (1 / factor - 1) / 2))
  const finer = {
    size: perAxis((axis) => Math.round(factor * sweep.size[axis])),
    voxelToRas: chain(scaling(perAxis(() => 1 / factor)), corner, sweep.voxelToRas),
  }
  await writeVolume(us, await resample(sweep, finer, IDENTITY_TRANSFORM, createJob(), 'nearest'))
  return { ...full, us }
})

/** Links to the files in RESECT's layout, in a new folder, where no earlier run has saved its work. */
export function folderOfCases(pairs: readonly Pair[]): string {
  const folder = freshFolder()
  pairs.forEach(({ mri, us, landmarks }, n) => {
    const name = `Case${n + 1}`
    const places = [
      [mri, 'MRI', 'FLAIR.nii.gz'],
      [us, 'US', `US-before.nii${extname(us) === '.gz' ? '.gz' : ''}`],
      [landmarks, 'Landmarks', 'MRI-beforeUS.tag'],
    ]
    for (const [source, kind, ending] of places) {
      const path = join(folder, name, kind, `${name}-${ending}`)
      mkdirSync(dirname(path), { recursive: true })
      linkSync(source, path)
    }
  })
  return folder
}

export const caseFolder = async (size: Size): Promise<string> => folderOfCases([await pairOf(size)])

/** Ten times is ten times as many full-size cases. */
export async function cohortFolder(size: Size): Promise<string> {
  return folderOfCases(Array<Pair>(COHORT_CASES[size]).fill(await pairOf(size === 'ten' ? 'full' : size)))
}

const threePatients = cached(async () =>
  folderOfCases([await pairOf('small'), await simulatedPair(SEED + 1, false), await simulatedPair(SEED + 2, false)]),
)

export const datasetOf = cached(async (size: Size) => {
  const out = freshFolder()
  await measureCli('curate', await threePatients(), '--out', out, '--deformations', `${DEFORMATIONS[size]}`)
  return out
})

export const rfFrameOf = cached(async (size: Size) => {
  const [[lines, samples], path] = [FRAMES[size], join(freshFolder(), 'rf.npy')]
  await writeNpy(path, [lines, samples], rfFrame({ log10Alpha: 0.5, k: 0.4 }, samples, lines))
  return path
})

/** The sweep in another format. */
export async function sweepAs(extension: string, size: Size): Promise<string> {
  const [{ us }, path] = [await pairOf(size), join(freshFolder(), `sweep${extension}`)]
  if (us.endsWith(extension)) return us
  await measureCli('convert', us, path)
  return path
}
