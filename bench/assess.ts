// `assess` as a whole process: the four real pairs as acquired and moved, a full-size case, and one with ten times the voxels.
// SHIFTSCOPE_PEER_LINEARBCV names a linearBCV executable (from deedsBCV) to time beside it.
import { execFileSync } from 'node:child_process'
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { mean, median } from 'simple-statistics'
import type { CaseFiles } from '../src/core/cases/case-files.ts'
import { applyToPoint, chain, scaling, translation } from '../src/core/geometry/affine.ts'
import { resample } from '../src/core/geometry/resample.ts'
import { fitRigid } from '../src/core/geometry/rigid-fit.ts'
import { IDENTITY_TRANSFORM } from '../src/core/geometry/transform.ts'
import { centroid, distance } from '../src/core/geometry/vec3.ts'
import { seededRandom } from '../src/core/numeric/random.ts'
import type { AssessmentJson } from '../src/engine/assess/assessment-json.ts'
import { loadCase } from '../src/engine/cases/load-case.ts'
import { createJob } from '../src/engine/compute/create-job.ts'
import { writeAtomically } from '../src/engine/files/write-atomically.ts'
import { formatNiftiVolume } from '../src/engine/formats/nifti/format-nifti.ts'
import { bytesOf } from '../src/engine/formats/volumes/sample-types.ts'
import { writeLandmarks } from '../src/engine/formats/write-landmarks.ts'
import { writeVolume } from '../src/engine/formats/write-volume.ts'
import { findCases } from '../src/engine/cases/find-cases.ts'
import { hasData } from '../test/shared-data.ts'
import { moved, randomMotion } from './accuracy/alter.ts'
import { REAL_PAIRS, volumeAt } from './accuracy/data.ts'
import { measureCli, type Measured } from './measure-cli.ts'

const RUNS = 3
const MOVES = 4
const peer = process.env.SHIFTSCOPE_PEER_LINEARBCV
const folder = mkdtempSync(join(tmpdir(), 'shiftscope-'))
const at = (name: string): string => join(folder, name)

function assess({ mri, us, landmarks }: CaseFiles): Measured & { answer: AssessmentJson } {
  const measuring = landmarks ? ['--landmarks', landmarks] : []
  const run = measureCli('assess', '--mri', mri, '--us', us, '--out', at('out'), '--json', ...measuring)
  if (run.status !== 0) throw new Error(run.stderr)
  return { ...run, answer: JSON.parse(run.stdout) as AssessmentJson }
}

function accuracyInWords(answers: readonly AssessmentJson[]): string {
  const landmarks = answers.flatMap((answer) => answer.landmarks)
  const misses = landmarks.flatMap(({ estimate: { errorMm, vectorMm }, measuredMm, measuredVectorMm }) =>
    errorMm === null || !vectorMm ? [] : [[distance(vectorMm, measuredVectorMm), Math.abs(errorMm - measuredMm)]],
  )
  const [tre, lengthError] = [0, 1].map((column) => mean(misses.map((miss) => miss[column])).toFixed(2))
  return `TRE ${tre} mm, length error ${lengthError} mm, ${misses.length} of ${landmarks.length} landmarks answered`
}

function timed(name: string, files: CaseFiles): { seconds: number; answer: AssessmentJson } {
  const runs = Array.from({ length: RUNS }, () => assess(files))
  const [seconds, { answer, peakMb }] = [median(runs.map(({ wallS }) => wallS)), runs[0]]
  console.log(
    `${name}: ${seconds.toFixed(2)} s, ${peakMb.toFixed(0)} MB, ${answer.verdict}; ${accuracyInWords([answer])}`,
  )
  return { seconds, answer }
}

/** linearBCV needs both images on one grid, and is not charged for that. */
async function peerSeconds(executable: string, files: CaseFiles): Promise<number> {
  const { mri, us } = await loadCase(files, createJob())
  await writeVolume(at('fixed.nii.gz'), us)
  await writeVolume(at('moving.nii.gz'), await resample(mri, us, IDENTITY_TRANSFORM, createJob()))
  const start = performance.now()
  execFileSync(executable, ['-F', at('fixed.nii.gz'), '-M', at('moving.nii.gz'), '-R', '1', '-O', at('peer')])
  return (performance.now() - start) / 1000
}

async function assessMoved(patient: string, files: CaseFiles): Promise<AssessmentJson[]> {
  const { mri, landmarks } = await loadCase(files, createJob())
  const points = landmarks.map(({ us }) => us)
  const random = seededRandom('assess', patient)
  const answers: AssessmentJson[] = []
  for (let move = 0; move < MOVES; move++) {
    const error = randomMotion(random, centroid(points), random.uniform(0, 20), random.uniform(0, 15))
    const motion = chain(
      fitRigid(
        landmarks.map((pair) => pair.mri),
        points,
      ),
      error,
    )
    await writeVolume(at('moved.nii'), moved(mri, motion))
    await writeLandmarks(
      at('moved.tag'),
      landmarks.map((pair) => ({ ...pair, mri: applyToPoint(motion, pair.mri) })),
    )
    answers.push(assess({ us: files.us, mri: at('moved.nii'), landmarks: at('moved.tag') }).answer)
  }
  return answers
}

async function realPairs(): Promise<void> {
  const runs = REAL_PAIRS.map(({ patient, files }) => timed(patient, files))
  const ours = runs.reduce((sum, { seconds }) => sum + seconds, 0)
  console.log(`The four pairs: ${ours.toFixed(2)} s; ${accuracyInWords(runs.map(({ answer }) => answer))}`)
  let theirs = 0
  for (const { files } of REAL_PAIRS) theirs += peer ? await peerSeconds(peer, files) : 0
  console.log(
    peer
      ? `linearBCV: ${theirs.toFixed(2)} s, ${(theirs / ours).toFixed(1)} times as long`
      : 'Skipped linearBCV: set SHIFTSCOPE_PEER_LINEARBCV.',
  )
  const answers: AssessmentJson[] = []
  for (const { patient, files } of REAL_PAIRS) answers.push(...(await assessMoved(patient, files)))
  console.log(`Moved by up to 20 mm and 15°, ${answers.length} runs: ${accuracyInWords(answers)}`)
}

/** Each slice ten times over, streamed, since a child's peak memory is counted from its parent's. */
async function writeTenfold(source: string, path: string): Promise<void> {
  const { size, voxelToRas, voxels } = await volumeAt(source)
  const finer = chain(scaling([1, 1, 0.1]), translation([0, 0, -0.45]), voxelToRas)
  const [header] = formatNiftiVolume(
    { size: [size[0], size[1], 10 * size[2]], voxelToRas: finer, voxels: new Float32Array() },
    '',
  )
  const area = size[0] * size[1]
  const slice = (k: number): Uint8Array =>
    bytesOf(voxels.subarray(area * Math.floor(k / 10), area * (1 + Math.floor(k / 10))))
  await writeAtomically(path, [header, ...Array.from({ length: 10 * size[2] }, (_, k) => slice(k))])
}

try {
  console.log(`--help: ${median(Array.from({ length: 5 }, () => measureCli('--help').wallS)).toFixed(2)} s`)
  if (hasData('resect')) await realPairs()
  else console.log('Skipped the real pairs: set SHIFTSCOPE_TEST_DATA.')
  measureCli('demo', '--full-size', '--no-assess', '--seed', '7', '--out', at('demo'))
  const [{ mris, sweeps }] = (await findCases(at('demo'))).cases
  const files = { mri: mris[0].path, us: sweeps[0].path, landmarks: sweeps[0].landmarks! }
  timed('Full size', files)
  await writeTenfold(files.us, at('tenfold.nii'))
  timed('Ten times the voxels', { ...files, us: at('tenfold.nii') })
} finally {
  rmSync(folder, { recursive: true })
}
