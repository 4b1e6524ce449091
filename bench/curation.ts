// Curating RESECT's Case24 against SimpleITK, and a check of the result with NumPy and SimpleITK alone.
// SHIFTSCOPE_PEER_PYTHON names a Python that has both.
import { execFileSync } from 'node:child_process'
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { median } from 'simple-statistics'
import { runCli } from '../test/run-cli.ts'
import { dataPath, hasData } from '../test/shared-data.ts'

const RUNS = 5
const CASE = dataPath('resect', 'Case24')
const FILES = ['MRI/Case24-FLAIR.nii.gz', 'US/Case24-US-before.nii.gz', 'Landmarks/Case24-MRI-beforeUS.tag']
const python = process.env.SHIFTSCOPE_PEER_PYTHON

function runPeer(script: string, ...args: string[]): string {
  return execFileSync(python!, [join(import.meta.dirname, 'peers', script), ...args], { encoding: 'utf8' })
}

function curate(out: string, ...options: string[]): number {
  const start = performance.now()
  const { status, stderr } = runCli('curate', CASE, '--out', out, ...options)
  if (status !== 0) throw new Error(stderr)
  return (performance.now() - start) / 1000
}

function report(name: string, run: (n: number) => number): number {
  const seconds = Array.from({ length: RUNS }, (_, n) => run(n))
  console.log(`${name}: median ${median(seconds).toFixed(2)} s of ${seconds.map((s) => s.toFixed(2)).join(', ')}`)
  return median(seconds)
}

if (hasData('resect')) {
  const scratch = mkdtempSync(join(tmpdir(), 'shiftscope-curation-'))
  try {
    const ours = report('shiftscope curate, the whole command', (n) => curate(join(scratch, `${n}`)))
    if (python) {
      const files = FILES.map((file) => join(CASE, file))
      const peer = report(
        'SimpleITK, without starting Python, cutting patches or writing',
        () => JSON.parse(runPeer('curation_simpleitk.py', ...files)).seconds,
      )
      console.log(`${(peer / ours).toFixed(1)} times as fast`)
      const checked = join(scratch, 'checked')
      curate(
        checked,
        '--protocols',
        'bspline,rigid,shift',
        '--samplings',
        'landmarks,shifted,sweep',
        '--deformations',
        '3',
      )
      console.log(runPeer('check_dataset.py', checked))
    } else {
      console.log('Skipped SimpleITK: set SHIFTSCOPE_PEER_PYTHON.')
    }
  } finally {
    rmSync(scratch, { recursive: true })
  }
} else {
  console.log('Skipped: set SHIFTSCOPE_TEST_DATA to a folder with resect/.')
}
