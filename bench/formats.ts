// Time and memory of `inspect` at the usual voxel count and ten times that, and of its refusals.
// MINC2 needs mincconvert on the PATH. The files take up to 3 GB of the temporary folder.
import { spawnSync } from 'node:child_process'
import { mkdtempSync, rmSync, statSync, truncateSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { scaling } from '../src/core/geometry/affine.ts'
import type { Vec3 } from '../src/core/geometry/vec3.ts'
import { seededRandom } from '../src/core/numeric/random.ts'
import { gzipped } from '../src/engine/files/gzipped.ts'
import { writeAtomically } from '../src/engine/files/write-atomically.ts'
import { formatNiftiVolume } from '../src/engine/formats/nifti/format-nifti.ts'
import { bytesOf } from '../src/engine/formats/volumes/sample-types.ts'
import { measureCli } from './measure-cli.ts'

const SLICE = [337, 303]
const SLICES = 293
const folder = mkdtempSync(join(tmpdir(), 'shiftscope-'))
const at = (name: string): string => join(folder, name)

/** As in a real sweep, a third of the box holds speckle and the rest is zero. */
function speckledSlice(): Uint8Array {
  const random = seededRandom('formats')
  const count = SLICE[0] * SLICE[1]
  return bytesOf(Float32Array.from({ length: count }, (_, n) => (n < count / 3 ? random.index(120) : 0)))
}

/** Streamed, since a child's peak memory is counted from its parent's. */
async function writeNifti(name: string, slices: number, claimed: Vec3 = [SLICE[0], SLICE[1], slices]): Promise<void> {
  const [header] = formatNiftiVolume(
    { size: claimed, voxelToRas: scaling([0.21, 0.21, 0.21]), voxels: new Float32Array() },
    '',
  )
  const parts = [header, ...Array<Uint8Array>(slices).fill(speckledSlice())]
  await writeAtomically(at(name), name.endsWith('.gz') ? gzipped(parts) : parts)
}

function report(what: string, name: string, expectedStatus = 0): void {
  const { status, stderr, wallS, cpuS, peakMb } = measureCli('inspect', at(name), '--json')
  if (status !== expectedStatus) throw new Error(`${what} exited with ${status}: ${stderr}`)
  console.log(
    `${what.padEnd(44)} ${wallS.toFixed(2)} s wall  ${cpuS.toFixed(2)} s CPU  ${peakMb.toFixed(0).padStart(5)} MB`,
  )
}

try {
  for (const times of [1, 10]) {
    const label = (format: string): string =>
      `${format}, ${Math.round((SLICE[0] * SLICE[1] * SLICES * times) / 1e6)} million float32`
    await writeNifti('a.nii', SLICES * times)
    report(label('.nii'), 'a.nii')
    measureCli('convert', at('a.nii'), at('1.mnc'))
    rmSync(at('a.nii'))
    report(label('MINC1'), '1.mnc')
    if (spawnSync('mincconvert', ['-clobber', '-2', '-compress', '1', at('1.mnc'), at('2.mnc')]).status === 0)
      report(label('MINC2, deflated'), '2.mnc')
    await writeNifti('a.nii.gz', SLICES * times)
    report(label('.nii.gz'), 'a.nii.gz')
  }
  truncateSync(at('a.nii.gz'), Math.floor(0.9 * statSync(at('a.nii.gz')).size))
  report('refused: that .nii.gz cut at 90%', 'a.nii.gz', 2)
  truncateSync(at('1.mnc'), Math.floor(0.9 * statSync(at('1.mnc')).size))
  report('refused: that MINC1 cut at 90%', '1.mnc', 2)
  await writeNifti('a.nii', 1, [1000, 1000, 1000])
  report('refused: beyond the limit', 'a.nii', 2)
  await writeNifti('a.nii.gz', SLICES, [10, 10, 10])
  report('refused: inflates beyond its header', 'a.nii.gz', 2)
} finally {
  rmSync(folder, { recursive: true })
}
