// How long a library of 1,000 cases takes to list: untouched, and with every case assessed. The goal is a second.
import { execFileSync } from 'node:child_process'
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { activeRegistration } from '../src/core/work/edit-work.ts'
import { judgeWork } from '../src/core/work/judge-work.ts'
import { freshWork } from '../src/core/work/fresh-work.ts'
import { arrangeRows } from '../src/core/library/library-order.ts'
import { rowsOf } from '../src/core/library/library.ts'
import { IDENTITY_TRANSFORM } from '../src/core/geometry/transform.ts'
import { checkCase, listLibrary, placeOfFound } from '../src/engine/library/list-library.ts'
import { saveFresh } from '../src/engine/library/read-sweep.ts'
import { writeResult } from '../src/engine/saved/results.ts'
import { evenEstimate } from '../test/even-estimate.ts'

const CASES = 1000
const FILES = ['MRI/#-FLAIR.nii.gz', 'MRI/#-T1.nii.gz', 'US/#-US-before.nii.gz', 'Landmarks/#-MRI-beforeUS.tag']

async function timeListing(root: string): Promise<string> {
  const [start, cpu] = [performance.now(), process.cpuUsage()]
  const { cases } = await listLibrary(root, { privateFolder: join(root, '.private') })
  const rows = arrangeRows(cases.flatMap(rowsOf), '', { by: 'estimated', descending: true })
  const [wallMs, { user, system }] = [performance.now() - start, process.cpuUsage(cpu)]
  const assessed = rows.filter(({ outcome }) => outcome).length
  return `${rows.length} cases, ${assessed} assessed: ${wallMs.toFixed(0)} ms (${((user + system) / 1000).toFixed(0)} ms of CPU)`
}

/** Listing opens no image, so stand-ins for the files and for the estimates cost it the same as real ones. */
async function assessAll(root: string): Promise<void> {
  const estimate = evenEstimate(2)
  const landmarks = [{ label: '', mri: [2, 0, 0], us: [0, 0, 0] }] as const
  for (const { found } of (await listLibrary(root, {})).cases) {
    const files = {
      mri: found.mris[0].path,
      us: found.sweeps[0].path,
      landmarks: found.sweeps[0].landmarks ?? undefined,
    }
    const fresh = freshWork(found.id, 'before', [{ files, usToMri: IDENTITY_TRANSFORM, landmarks }])
    const place = placeOfFound(found, {})
    const saved = await saveFresh(place, fresh)
    const subject = { ...saved, registration: activeRegistration(saved.sweep) }
    await writeResult(place, subject, judgeWork(subject, estimate), 'stand-in')
    await checkCase(found, {})
  }
}

async function benchmark(): Promise<void> {
  const root = mkdtempSync(join(tmpdir(), 'shiftscope-library-'))
  // In a new process, so that nothing has been compiled or remembered.
  const listCold = (): unknown =>
    execFileSync(process.execPath, [...process.execArgv, process.argv[1], root], { stdio: 'inherit' })
  try {
    for (let number = 1; number <= CASES; number++) {
      for (const path of FILES.map((file) => join(root, `Case${number}`, file.replace('#', `Case${number}`)))) {
        mkdirSync(dirname(path), { recursive: true })
        writeFileSync(path, path)
      }
    }
    listCold()
    await assessAll(root)
    listCold()
  } finally {
    rmSync(root, { recursive: true })
  }
}

if (process.argv[2]) console.log(await timeListing(process.argv[2]))
else await benchmark()
