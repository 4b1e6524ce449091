import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { afterAll, beforeAll, describe, expect, it } from 'vitest'
import { phantomCase, writePhantomCase } from '../../../test/phantom-cases.ts'
import { runCli } from '../../../test/run-cli.ts'
import { RECIPE_NAMES } from '../../core/networks/recipe-names.ts'
import { createJob } from '../compute/create-job.ts'
import { readErrorModel } from '../networks/error-model.ts'
import { findBrains } from '../training/find-brains.ts'
import { readRecipe } from '../training/read-recipe.ts'
import { trainDataset } from '../training/train-dataset.ts'

const root = mkdtempSync(join(tmpdir(), 'shiftscope-'))
const at = (...parts) => join(root, ...parts)
afterAll(() => rmSync(root, { recursive: true, force: true }))

const head = [{ width: 12, dropout: 0.1 }]
const focal = { blocks: 1, kernels: [3], mlpRatio: 1, head }
const training = { learningRate: 0.01, schedule: 'cosine', batchSize: 8, epochs: 1, patience: 1 }
const common = { version: 1, description: 'Tiny.', training }
const RECIPES = [
  {
    ...common,
    name: 'scores',
    network: { architecture: 'focal-scores', channels: 8, ...focal },
    sweeps: { ...(await readRecipe('shipped')).sweeps, misregistrationsPerCase: 12, cropCells: 3, stepsPerEpoch: 80 },
  },
  {
    ...common,
    name: 'patches',
    network: { architecture: 'focal-patches', stemStride: 4, channels: [4], ...focal },
    augmentation: { noise: 0.1, flips: true },
  },
]

describe('the study, on two phantoms', () => {
  let results
  const row = (method, protocol = 'shift') =>
    results.find((result) => result.method === method && result.protocol === protocol)

  beforeAll(async () => {
    for (const number of [1, 2]) await writePhantomCase(at('cases'), number, phantomCase(number))
    const recipes = RECIPES.flatMap((recipe) => {
      writeFileSync(at(`${recipe.name}.json`), JSON.stringify(recipe))
      return ['--recipe', at(`${recipe.name}.json`)]
    })
    const run = runCli('reproduce', at('cases'), '--out', at('study'), '--deformations', '2', ...recipes, '--json')
    expect(run.status, run.stderr).toBe(0)
    results = run.json().results
  }, 300_000)

  it('learns from matching scores, and knows nothing with the MRI blanked', () => {
    expect(row('scores').r).toBeGreaterThan(0.7)
    expect(row('scores').meanAbsoluteErrorMm).toBeLessThan(0.7 * row('scores, MRI blanked').meanAbsoluteErrorMm)
  })

  it('reports every method beside the controls, on simulated and real error', () => {
    for (const method of ['patches', 'patches, MRI blanked', 'Constant guess']) {
      expect(row(method, 'bspline').answered).toBe(40)
      expect(row(method, 'acquired').answered).toBe(20)
    }
    expect(row('Matching').patches).toBe(40)
    expect(row('patches').pairedP).toBeLessThan(0.05)
    const page = readFileSync(at('study', 'report.html'), 'utf8')
    for (const part of [
      'near the landmarks',
      'Real error at the landmarks',
      '0.59 ± 0.57',
      'Mutual information',
      '<svg',
    ])
      expect(page).toContain(part)
    expect(page).not.toMatch(/NaN|undefined|too good/)
  })

  it("keeps each fold's patient out of its training and its calibration", async () => {
    const { card } = await readErrorModel(at('study', 'models', 'scores', 'folds', 'Case1'))
    expect(card).toMatchObject({ patients: ['Case2'], calibration: { on: ['Case2'] }, seed: 0 })
    expect(card.command).toMatch(/^shiftscope reproduce /)
    expect(card.credit.join()).toContain('Xiao')
  })

  it('scores predictions from a file, and warns of a model that has seen a test patient', () => {
    const model = at('study', 'models', 'patches', 'folds', 'Case1', 'model.onnx')
    const given = ['--predictions', at('study', 'predictions.csv'), '--model', model]
    expect(runCli('evaluate', at('study', 'dataset'), '--out', at('study'), ...given).stderr).toContain('overwritten')
    const again = runCli('evaluate', at('study', 'dataset'), '--out', at('again'), ...given, '--json').json()
    const copy = again.results.find(
      ({ method, protocol }) => method === 'scores (predictions.csv)' && protocol === 'shift',
    )
    expect(copy).toMatchObject({
      meanAbsoluteErrorMm: row('scores').meanAbsoluteErrorMm,
      coverage: row('scores').coverage,
    })
    expect(again.warnings).toEqual([expect.stringContaining('patches was trained on Case2')])
  })

  it('trains a last model on all patients, with the accuracy that the folds measured', async () => {
    const options = { recipe: RECIPES[1], seed: 0, command: '' }
    const { path, card } = (await trainDataset(at('study', 'dataset'), at('all'), options, createJob())).at(-1)
    expect(path).toBe(at('all', 'model.onnx'))
    expect(card).toMatchObject({ patients: ['Case1', 'Case2'], calibration: { heldOut: true, on: ['Case1', 'Case2'] } })
    expect(card.accuracy.map(({ figures }) => figures.patches)).toEqual([40, 40, 40, 40])
  })
})

describe('what training is given', () => {
  it.each(RECIPE_NAMES)('includes a valid recipe %s', async (name) => {
    expect((await readRecipe(name)).version).toBe(1)
  })

  it('is refused with the cause when it is wrong', () => {
    writeFileSync(at('typo.json'), JSON.stringify({ ...RECIPES[1], training: { ...training, epochs: 0 } }))
    const train = (...args) => runCli('train', root, '--out', at('never'), ...args)
    expect(train('--recipe', at('typo.json'))).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('training.epochs'),
    })
    expect(train('--recipe', 'papers').stderr).toContain('Choose from paper,')
    expect(train().stderr).toContain('not a curated data set')
  })

  it("has a brain's files grouped by name", async () => {
    for (const name of ['a_FLAIR.nii.gz', 'a_T1GD.nii.gz', 'a_segm.nii.gz', 'b_t1_x.nii', 'b_gm_x.nii'])
      writeFileSync(at(name), '')
    const brains = (await findBrains(root)).filter(({ t1 }) => t1)
    expect(brains).toEqual([
      { flair: at('a_FLAIR.nii.gz'), t1: at('a_T1GD.nii.gz'), tumour: at('a_segm.nii.gz') },
      { t1: at('b_t1_x.nii') },
    ])
  })
})
