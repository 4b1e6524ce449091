import { execFileSync } from 'node:child_process'
import { mkdirSync, renameSync, rmSync } from 'node:fs'
import { dirname, join, resolve } from 'node:path'

const cli = resolve(import.meta.dirname, '../out/node/cli.js')

/** Simulates a case into RESECT's layout, and gives its files. `truth` is the exact `usToMri`. */
export function writeResectCase(root: string, number: number, shiftMm: number) {
  const made = join(root, '.made')
  const args = ['demo', '--out', made, '--seed', `${number}`, '--shift', `${shiftMm}`, '--no-assess', '--json']
  const { files, truth } = JSON.parse(
    execFileSync(process.execPath, [cli, ...args], { encoding: 'utf8', stdio: 'pipe' }),
  )
  const move = (from: string, kind: string, ending: string) => {
    const to = join(root, `Case${number}`, kind, `Case${number}-${ending}`)
    mkdirSync(dirname(to), { recursive: true })
    renameSync(from, to)
    return to
  }
  const moved = {
    mri: move(files.mri, 'MRI', 'FLAIR.nii.gz'),
    us: move(files.us, 'US', 'US-before.nii.gz'),
    landmarks: move(files.landmarks, 'Landmarks', 'MRI-beforeUS.tag'),
    truth: move(truth.transform, 'Truth', 'true-us-to-mri.tfm'),
  }
  rmSync(made, { recursive: true })
  return moved
}
