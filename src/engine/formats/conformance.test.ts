import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { runCli, scratchFolder } from '../../../test/run-cli.ts'
import { dataPath, hasData } from '../../../test/shared-data.ts'
import { InputError } from '../../core/job/input-error.ts'
import { inspect } from './inspect.ts'
import { writeLandmarks } from './write-landmarks.ts'

const present = hasData('formats', 'expected.json')
const expected = present ? JSON.parse(readFileSync(dataPath('formats', 'expected.json'), 'utf8')) : {}
const entries = [expected.volumes, expected.landmarks, expected.transforms].flatMap((list) => list ?? [])

/** The command is a thin shell over `inspect`. Set SHIFTSCOPE_TEST_THROUGH_CLI to start it for every entry. */
async function answerFor(path, at) {
  if (process.env.SHIFTSCOPE_TEST_THROUGH_CLI) {
    const run = runCli('inspect', path, '--json', ...(at ? ['--at', at] : []))
    return run.status === 2 ? { refusal: run.stderr } : run.json()
  }
  return inspect(path, { at }).catch((error) => {
    if (error instanceof InputError) return { refusal: error.message }
    throw error
  })
}

function expectPoints(actual, wanted, toleranceMm) {
  expect(actual).toHaveLength(wanted.length)
  const gaps = wanted.flatMap((point, n) => point.map((x, axis) => Math.abs(x - actual[n][axis])))
  expect(Math.max(...gaps)).toBeLessThanOrEqual(toleranceMm)
}

describe.skipIf(!present)('the conformance set', () => {
  test.for(present ? entries : [{}])('$file: $outcome', async (entry) => {
    const path = dataPath('formats', entry.file)
    const points = entry.probes?.map(({ ras }) => ras) ?? entry.pairs?.map(({ from }) => from)
    const at = points && join(scratchFolder(), 'at.tag')
    if (at)
      await writeLandmarks(
        at,
        points.map((point) => ({ label: '', mri: point, us: point })),
      )
    const answer = await answerFor(path, at)
    const withoutPaths = (message) => message.replace(/\S*[\\/.]\w\S*/g, '')
    const cause = new RegExp(entry.messageMatches, 'i')

    // Every file that may be refused is in fact read.
    if (entry.outcome === 'refuse') {
      expect(answer.refusal).toContain(path)
      expect(withoutPaths(answer.refusal)).toMatch(cause)
      return
    }
    expect(answer.refusal).toBeUndefined()
    if (entry.outcome === 'load-with-warning') expect(withoutPaths(answer.warnings.join(' '))).toMatch(cause)
    const { mm, valueAbsolute, valueRelative } = expected.tolerance
    if (entry.probes) {
      expect(answer.size).toEqual(entry.size)
      entry.probes.forEach(({ value }, n) => {
        if (value === 'NaN') expect(answer.values[n]).toBeNull()
        else
          expect(Math.abs((answer.values[n] ?? NaN) - value)).toBeLessThanOrEqual(
            valueAbsolute + valueRelative * Math.abs(value),
          )
      })
    }
    if (entry.points) expectPoints(answer.points, entry.points, mm)
    if (entry.points) expectPoints(answer.points2 ?? [], entry.points2 ?? [], mm)
    if (entry.labels) expect(answer.labels).toEqual(entry.labels)
    // Grids are interpolated as minc-tools does it, so they need none of the set's wider tolerance.
    if (entry.pairs)
      expectPoints(
        answer.mapped,
        entry.pairs.map(({ to }) => to),
        mm,
      )
  })
})
