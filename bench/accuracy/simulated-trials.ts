import { IDENTITY_TRANSFORM } from '../../src/core/geometry/transform.ts'
import { length } from '../../src/core/geometry/vec3.ts'
import type { Job } from '../../src/core/job/job.ts'
import { seededRandom, type Random } from '../../src/core/numeric/random.ts'
import { simulatePatient, type PatientOptions } from '../../src/core/simulation/simulate-patient.ts'
import { mirrored } from './alter.ts'
import { realBrains } from './data.ts'
import { repeats, type Trial, type TrialOptions } from './trial.ts'

const CONDITIONS: Record<string, (random: Random) => Omit<PatientOptions, 'seed'>> = {
  'simulated, small shift': (random) => ({ shift: { meanMm: random.uniform(0.3, 5) }, skull: random.uniform() < 0.5 }),
  'simulated, whole head': (random) => ({ shift: { meanMm: random.uniform(3, 20) }, skull: true }),
  'simulated, local deformation': (random) => ({
    shift: { meanMm: 0, local: [{ sizeMm: random.uniform(3, 10), acrossMm: random.uniform(15, 30) }] },
  }),
  'simulated, cavity': (random) => ({
    shift: { meanMm: random.uniform(1, 8) },
    cavityRadiusMm: random.uniform(7, 13),
    skull: true,
  }),
}

export async function* simulatedTrials(options: TrialOptions, job: Job): AsyncGenerator<Trial> {
  for await (const brain of realBrains(options)) {
    for (const [condition, draw] of Object.entries(CONDITIONS)) {
      for (const repeat of repeats(3, options)) {
        const random = seededRandom(options.seed, brain.name, condition, repeat)
        const simulated = await simulatePatient(brain, { seed: random.index(2 ** 31), ...draw(random) }, job)
        const [bump] = simulated.localDeformations.map(({ centre, vectorMm }) => ({ centre, sizeMm: length(vectorMm) }))
        yield { ...simulated, condition, patient: brain.name.split(' ')[1], usToMri: IDENTITY_TRANSFORM, bump }
        if (condition === 'simulated, whole head' && repeat === 0) {
          const { mri, us } = simulated
          yield {
            condition: 'simulated, mirrored head',
            patient: 'all',
            mri: mirrored(mri, 0),
            us,
            usToMri: IDENTITY_TRANSFORM,
            landmarks: [],
          }
        }
      }
    }
  }
}
