// npm run bench:accuracy -- [SUITE...] [--seed N] [--effort SHARE] [--brains tuning] [--estimator NAME] [--save FILE]
import { writeFileSync } from 'node:fs'
import { parseArgs } from 'node:util'
import type { EstimatorOptions } from '../src/core/assessment/estimators.ts'
import { estimateError } from '../src/engine/assess/estimate-error.ts'
import { createJob } from '../src/engine/compute/create-job.ts'
import { hasData } from '../test/shared-data.ts'
import { brokenTrials, strangerTrials } from './accuracy/impossible-trials.ts'
import { lookalikeTrials } from './accuracy/lookalike-trials.ts'
import { acquiredTrials, bumpedTrials, movedTrials, registeredTrials, spoiledTrials } from './accuracy/real-trials.ts'
import { scoreTrial, type Outcome } from './accuracy/score.ts'
import { simulatedTrials } from './accuracy/simulated-trials.ts'
import { accuracyTable, placeLines, verdictTable } from './accuracy/tables.ts'
import type { TrialOptions } from './accuracy/trial.ts'

const SUITES = {
  acquired: acquiredTrials,
  moved: movedTrials,
  registered: registeredTrials,
  local: bumpedTrials,
  spoiled: spoiledTrials,
  simulated: simulatedTrials,
  strangers: strangerTrials,
  lookalikes: lookalikeTrials,
  broken: brokenTrials,
}

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    seed: { type: 'string', default: '1' },
    effort: { type: 'string', default: '1' },
    brains: { type: 'string', default: 'held-out' },
    estimator: { type: 'string' },
    save: { type: 'string' },
  },
})

if (hasData('resect') && hasData('brains')) {
  const options = { seed: Number(values.seed), effort: Number(values.effort), brains: values.brains } as TrialOptions
  const job = createJob()
  const outcomes: Outcome[] = []
  for (const [name, trials] of Object.entries(SUITES)) {
    if (positionals.length > 0 && !positionals.includes(name)) continue
    console.error(`Running ${name}`)
    for await (const trial of trials(options, job)) {
      outcomes.push(
        scoreTrial(trial, await estimateError(trial, { estimator: values.estimator } as EstimatorOptions, job)),
      )
    }
    if (values.save) writeFileSync(values.save, JSON.stringify(outcomes))
  }
  console.log(
    [accuracyTable(outcomes), verdictTable(outcomes), ...placeLines(outcomes), `${outcomes.length} runs.`].join('\n\n'),
  )
} else {
  console.log('Skipped: set SHIFTSCOPE_TEST_DATA to a folder with resect/ and brains/.')
}
