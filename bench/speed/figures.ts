// Timed goals that have no sizes.
import { copyFileSync, statSync, truncateSync } from 'node:fs'
import { basename, join } from 'node:path'
import { IDENTITY } from '../../src/core/geometry/affine.ts'
import type { Vec3 } from '../../src/core/geometry/vec3.ts'
import { gzipped } from '../../src/engine/files/gzipped.ts'
import { writeAtomically } from '../../src/engine/files/write-atomically.ts'
import { formatNiftiVolume } from '../../src/engine/formats/nifti/format-nifti.ts'
import { usageOf, withApp } from './app.ts'
import { gzippedOf } from './commands.ts'
import { folderOfCases, freshFolder, pairOf, simulatedPair } from './inputs.ts'
import { listAssessedLibrary } from './library.ts'
import { CLI, measureCli, measureProcess, typical, type Measured } from './measure.ts'
import type { Figure } from './rows.ts'
import { openFolder } from './window.ts'

const SWITCHES = 30

/** From before the program is started. The process's own creation time is up to a second early on Linux. */
function launch(): Promise<Measured> {
  const start = Date.now()
  return withApp(async (app) => {
    const painted = await app.page.waitForFunction(() => {
      const [paint] = performance.getEntriesByName('first-contentful-paint')
      return paint && performance.timeOrigin + paint.startTime
    })
    return { ...(await usageOf(app)), wallS: ((await painted.jsonValue()) - start) / 1000 }
  })
}

async function memoryOverSwitches(): Promise<string> {
  const pairs = [await pairOf('full'), await simulatedPair(2, true)]
  return withApp(async (app) => {
    const readings: number[] = []
    for (let count = 1; count <= SWITCHES; count++) {
      // Under a new name each time, so that its arrival can be seen.
      const name = `Case${1 + (count % 2)}`
      await (
        await openFolder(app, join(folderOfCases(pairs), name))
      )('main', new RegExp(`${name}-US`))
      await app.page.locator('[data-layer=overlay]').first().waitFor()
      if (count % 5 === 0) readings.push((await usageOf(app)).nowMb / 1000)
    }
    return `${readings.map((gb) => gb.toFixed(1)).join(', ')} GB`
  })
}

const refusal = (path: string): Promise<Measured> =>
  typical(() => measureProcess(process.execPath, [CLI, 'inspect', path], 2))

async function refuseTruncated(): Promise<Measured> {
  const source = await gzippedOf('ten')
  const path = join(freshFolder(), basename(source))
  copyFileSync(source, path)
  truncateSync(path, Math.floor(0.9 * statSync(path).size))
  return refusal(path)
}

/** Of a header that claims this size, before 100 MB of zeros. */
async function refuseClaim(size: Vec3): Promise<Measured> {
  const path = join(freshFolder(), 'a.nii.gz')
  const [header] = formatNiftiVolume({ size, voxelToRas: IDENTITY, voxels: new Float32Array() }, '')
  await writeAtomically(path, gzipped([header, new Uint8Array(1e8)]))
  return refusal(path)
}

export const FIGURES: Figure[] = [
  { topic: 'launch', work: '`--help`', goal: '0.2 s', measure: () => typical(() => measureCli('--help')) },
  {
    topic: 'launch',
    work: 'Launch to a usable window, under Playwright',
    goal: '1.5 s',
    measure: () => typical(launch, 4),
  },
  { topic: 'cohort', work: 'Listing 1,000 assessed cases, in the engine', goal: '1 s', measure: listAssessedLibrary },
  { topic: 'formats', work: 'Refusing the ten-times `.nii.gz`, cut at 90%', measure: refuseTruncated },
  { topic: 'formats', work: 'Refusing a header beyond the limit', measure: () => refuseClaim([1000, 1000, 1000]) },
  { topic: 'formats', work: 'Refusing a gzip that inflates too far', measure: () => refuseClaim([10, 10, 10]) },
  {
    topic: 'window',
    work: `Memory after every fifth of ${SWITCHES} switches of full-size cases`,
    goal: 'Flat',
    slow: true,
    measure: memoryOverSwitches,
  },
]
