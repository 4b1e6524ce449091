// The wrong patient's MRI, registered as a navigation system would: with the sweep over the same part of the brain.
import { chain, translation } from '../../src/core/geometry/affine.ts'
import { gridCentre, rasOfIndex } from '../../src/core/geometry/grid.ts'
import { IDENTITY_TRANSFORM } from '../../src/core/geometry/transform.ts'
import { add, centroid, subtract, type Vec3 } from '../../src/core/geometry/vec3.ts'
import type { Volume } from '../../src/core/geometry/volume.ts'
import { seededRandom } from '../../src/core/numeric/random.ts'
import { moved, randomMotion } from './alter.ts'
import { realBrains, realSweeps, volumeAt } from './data.ts'
import { repeats, type Trial, type TrialOptions } from './trial.ts'

/** From a brain's centroid: where a search over the whole of one tuning brain matched each sweep best. The other sweeps stood out nowhere. */
const PLACES_MM: Partial<Record<string, Vec3>> = {
  Case1: [33, -7, 5],
  Case12: [-12, 11, 29],
  Case13: [26, 5, -19],
  Case14: [-12, 53, 5],
  Case16: [-25, 17, -12],
  Case18: [-28, 17, -21],
  Case23: [12, 43, 23],
  Case25: [-21, 24, -4],
}
const SAMPLE_EVERY = 37

function middleOf(brain: Volume): Vec3 {
  const inside = brain.voxels.keys().filter((index) => index % SAMPLE_EVERY === 0 && brain.voxels[index] > 0)
  return centroid(Array.from(inside, (index) => rasOfIndex(brain, index)))
}

export async function* lookalikeTrials(options: TrialOptions): AsyncGenerator<Trial> {
  for await (const { name, mri } of realBrains(options)) {
    const middle = middleOf(mri)
    for (const { caseName, path } of realSweeps()) {
      const place = PLACES_MM[caseName]
      if (!place) continue
      const us = await volumeAt(path)
      for (const repeat of repeats(2, options)) {
        const random = seededRandom(options.seed, 'lookalike', name, caseName, repeat)
        const motion = chain(
          translation(subtract(gridCentre(us), add(middle, place))),
          randomMotion(random, gridCentre(us), random.uniform(0, 10), random.uniform(0, 20)),
        )
        const images = { mri: moved(mri, motion), us, usToMri: IDENTITY_TRANSFORM }
        yield { ...images, condition: 'another patient, same place', patient: 'all', landmarks: [] }
      }
    }
  }
}
