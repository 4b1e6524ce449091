import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { range } from 'd3-array'
import { median } from 'simple-statistics'
import { expect, it } from 'vitest'
import { runCli, scratchFolder } from '../../../test/run-cli.ts'
import { dataPath, hasData } from '../../../test/shared-data.ts'
import { seededRandom } from '../../core/numeric/random.ts'
import { WINDOW_FLAGS } from '../../core/speckle/map/flags.ts'
import { windowAt } from '../../core/speckle/map/windows.ts'
import { DEMO_INCLUSION, DEMO_LAYERS } from '../../core/speckle/phantom.ts'
import { sampleEnvelope } from '../../core/speckle/statistics/sampler.ts'
import { resourcePath } from '../../engine/files/resource-path.ts'
import { findTensorFlow } from '../../engine/networks/load-tensorflow.ts'
import { readNiftiArray } from '../../engine/speckle/files/read-images.ts'

const readMap = async (folder, name) => (await readNiftiArray(join(folder, name), new AbortController().signal)).values

function table(lengths) {
  const path = join(scratchFolder(), 'sets.csv')
  const columns = lengths.map((length, n) => sampleEnvelope({ log10Alpha: 0, k: n }, length, seededRandom('table', n)))
  writeFileSync(
    path,
    ['=diffuse,coherent', ...range(lengths[0]).map((row) => columns.map((column) => column[row]).join())].join('\n'),
  )
  return path
}

it('estimates each column of a table', () => {
  const csv = join(scratchFolder(), 'estimates.csv')
  const { estimates } = runCli(
    'speckle',
    'estimate',
    table([4096, 1000]),
    '--signal',
    'envelope',
    '--json',
    '--csv',
    csv,
  ).json()
  expect(estimates.map(({ samples }) => samples)).toEqual([4096, 1000])
  estimates.forEach(({ k, log10Alpha }, n) => {
    expect(Math.abs(k.value - n)).toBeLessThan(0.15)
    expect(log10Alpha.interval[0]).toBeLessThan(log10Alpha.value)
    expect(log10Alpha.aleatoric).toBeGreaterThan(log10Alpha.epistemic)
  })
  expect(readFileSync(csv, 'utf8')).toContain("'=diffuse")
})

it('needs the signal type, and enough samples', () => {
  const path = table([300, 255])
  expect(runCli('speckle', 'estimate', path)).toMatchObject({ status: 2, stderr: expect.stringContaining('--signal') })
  expect(runCli('speckle', 'estimate', path, '--signal', 'envelope')).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/sets\.csv: The set "coherent" is too short/),
  })
})

it('finds the layers and the inclusion of the demo phantom', async () => {
  const out = scratchFolder()
  const phantom = join(out, 'phantom.mha')
  expect(runCli('speckle', 'demo', '--out', phantom).status).toBe(0)
  const windows = runCli('speckle', 'map', phantom, '--signal', 'iq', '--frame', '1', '--out', out, '--json').json()
  const [alphas, ks] = [await readMap(out, 'log10-alpha.nii'), await readMap(out, 'k.nii')]
  DEMO_LAYERS.forEach(({ log10Alpha }, layer) => {
    const across = range(30, 160).map((line) => alphas[windowAt(windows, 512 * layer + 256, line)])
    expect(Math.abs(median(across) - log10Alpha)).toBeLessThan(0.15)
  })
  expect(ks[windowAt(windows, DEMO_INCLUSION.sample, DEMO_INCLUSION.line)]).toBeCloseTo(1, 0.5)

  const { repeats } = runCli(
    'speckle',
    'estimate',
    phantom,
    '--signal',
    'iq',
    '--samples',
    '0:512',
    '--patch',
    '256x64',
    '--json',
  ).json()
  expect(repeats.count).toBe(30)
  expect(repeats.log10Alpha.mean).toBeCloseTo(DEMO_LAYERS[0].log10Alpha, 1)
})

it.skipIf(!hasData('speckle')).each([
  ['itk-mouse-liver/MouseLiverRF.mha', 'rf', { samples: 1536, lines: 128, frames: 4 }, [528, 40]],
  ['plus-rf/BkCurvilinearRfData.igs.mhd', 'iq', { samples: 1740, lines: 358, frames: 1 }, [345, 180]],
])('maps %s', async (file, signal, layout, speckle) => {
  const out = scratchFolder()
  const summary = runCli('speckle', 'map', dataPath('speckle', file), '--signal', signal, '--out', out, '--json').json()
  expect(summary.recording).toMatchObject(layout)
  const [values, flags] = [await readMap(out, 'log10-alpha.nii'), await readMap(out, 'flags.nii')]
  expect(values[windowAt(summary, ...speckle)]).not.toBeNaN()
  expect(values.every((value, at) => Number.isNaN(value) === flags[at] >= WINDOW_FLAGS.noData)).toBe(true)
})

it("reproduces the paper's study", () => {
  const out = scratchFolder()
  const { levels, phantoms, report } = runCli('speckle', 'reproduce', '--out', out, '--samples', '256', '--json').json()
  expect(levels.map(({ snrDb }) => snrDb)).toEqual([20, 30, 40, null])
  expect(levels[3].accuracy.k.rmse).toBeLessThan(levels[3].xuRmse.k)
  expect(phantoms.map(({ patches }) => patches)).toEqual([60, 60, 72, 72, 72])
  const { cells } = JSON.parse(readFileSync(join(out, 'study.json'), 'utf8')).levels[0]
  expect(cells.k.filter(({ error, aleatoric }) => error >= aleatoric - 1e-9)).toHaveLength(341)
  expect(readFileSync(report, 'utf8')).toMatch(/Table I:.*Figure 2.*lower bound.*Table II: simulated/s)
})

it.skipIf(!findTensorFlow())('trains a model that the other commands can use', () => {
  const out = scratchFolder()
  const recipe = JSON.parse(readFileSync(resourcePath('recipes/speckle.json'), 'utf8'))
  const training = { ...recipe.training, batchSize: 64, epochs: 10 }
  writeFileSync(
    join(out, 'small.json'),
    JSON.stringify({ ...recipe, tissues: 400, testSets: 1, network: { hidden: [16] }, training }),
  )
  const { path, card } = runCli('train', '--recipe', join(out, 'small.json'), '--out', out, '--json').json()
  // Always answering the middle of the range scores 0.48.
  expect(card.accuracy[1].figures.log10AlphaRmse).toBeLessThan(0.35)
  expect(runCli('speckle', 'estimate', table([300, 300]), '--signal', 'envelope', '--model', path).stdout).toContain(
    'power ratio',
  )
})
