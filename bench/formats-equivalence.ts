// Assesses RESECT Case24 from every format, storage order and way of giving a registration, and compares the errors.
// MINC2 needs mincconvert on the PATH.
import { spawnSync } from 'node:child_process'
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import type { PointEstimate } from '../src/core/assessment/assessment.ts'
import { applyToPoint, chain, invertAffine, rotation, translation } from '../src/core/geometry/affine.ts'
import { voxelOfIndex } from '../src/core/geometry/grid.ts'
import { affineTransform } from '../src/core/geometry/transform.ts'
import type { Volume } from '../src/core/geometry/volume.ts'
import { readVolume } from '../src/engine/formats/read-volume.ts'
import { writeTransform } from '../src/engine/formats/write-transform.ts'
import { writeVolume } from '../src/engine/formats/write-volume.ts'
import { runCli } from '../test/run-cli.ts'
import { dataPath } from '../test/shared-data.ts'

const AGREEMENT_MM = 0.05
const folder = mkdtempSync(join(tmpdir(), 'shiftscope-'))
const inCase = (path: string): string => dataPath('resect/Case24', path)
const originals = [inCase('MRI/Case24-FLAIR.nii.gz'), inCase('US/Case24-US-before.nii.gz')]

function errorsOf([mri, us]: string[], ...options: string[]): (number | null)[] {
  const at = inCase('Landmarks/Case24-MRI-beforeUS.tag')
  const run = runCli('assess', '--mri', mri, '--us', us, '--at', at, '--out', join(folder, 'out'), '--json', ...options)
  if (run.status !== 0) throw new Error(run.stderr)
  return (JSON.parse(run.stdout) as { points: PointEstimate[] }).points.map(({ errorMm }) => errorMm)
}

function compare(what: string, errors: (number | null)[], reference: (number | null)[]): void {
  const gapMm = Math.max(
    ...errors.map((mm, n) => (mm === reference[n] ? 0 : Math.abs((mm ?? Infinity) - (reference[n] ?? Infinity)))),
  )
  console.log(`${what.padEnd(40)} largest difference ${gapMm.toFixed(4)} mm`)
  if (gapMm > AGREEMENT_MM) process.exitCode = 1
}

async function saved(volumes: Volume[], extension: string): Promise<string[]> {
  const paths = ['mri', 'us'].map((name) => join(folder, name + extension))
  await Promise.all(volumes.map((volume, n) => writeVolume(paths[n], volume)))
  return paths
}

/** The same image, stored as z, reversed x, y. */
function reordered({ size: [nx, ny, nz], voxelToRas, voxels }: Volume): Volume {
  const newToOld = [0, -1, 0, nx - 1, 0, 0, 1, 0, 1, 0, 0, 0]
  const grid = { size: [nz, nx, ny] as const, voxelToRas: chain(newToOld, voxelToRas) }
  const moved = voxels.map((_, index) => {
    const [i, j, k] = applyToPoint(newToOld, voxelOfIndex(grid, index))
    return voxels[i + nx * (j + ny * k)]
  })
  return { ...grid, voxels: moved }
}

try {
  const [mri, us] = await Promise.all(originals.map(async (path) => (await readVolume(path)).volume))
  const reference = errorsOf(originals)
  const minc1 = await saved([mri, us], '.mnc')
  compare('MINC1', errorsOf(minc1), reference)
  const minc2 = minc1.map((path) => path.replace(/\.mnc$/, '2.mnc'))
  if (minc1.every((path, n) => spawnSync('mincconvert', ['-2', path, minc2[n]]).status === 0))
    compare('MINC2', errorsOf(minc2), reference)
  compare('NRRD', errorsOf(await saved([mri, us], '.nrrd')), reference)
  compare('axes permuted and flipped', errorsOf(await saved([mri, us].map(reordered), '.nii')), reference)

  const usToMri = chain(rotation([0.03, -0.05, 0.04], [30, 20, 0]), translation([3, -2, 1.5]))
  const baked = errorsOf(
    await saved([{ ...mri, voxelToRas: chain(mri.voxelToRas, invertAffine(usToMri)) }, us], '.nii'),
  )
  for (const name of ['registration.tfm', 'registration.xfm']) {
    await writeTransform(join(folder, name), affineTransform(usToMri))
    compare(`${name} against the header`, errorsOf(originals, '--transform', join(folder, name)), baked)
  }
} finally {
  rmSync(folder, { recursive: true })
}
