import { chunk, quantile, shuffle } from 'simple-statistics'
import { PATCH_MM } from '../../core/assessment/patches.ts'
import type { Protocol, Sampling } from '../../core/curation/choices.ts'
import type { CaseRecord } from '../../core/curation/dataset.ts'
import { InputError } from '../../core/job/input-error.ts'
import { filledTensor, type Tensors } from '../../core/networks/network.ts'
import { patchBatch } from '../../core/networks/patch-input.ts'
import type { TrainingRecipe } from '../../core/networks/recipe.ts'
import { seededRandom } from '../../core/numeric/random.ts'
import { readPatches, type OpenDataset } from '../curation/read-dataset.ts'
import { casesOf, isSpare, type CourseMaker } from './course.ts'

export interface PatchChoice {
  readonly protocol: Protocol
  readonly sampling: Sampling
}

interface Item {
  readonly record: CaseRecord
  readonly row: number
}

/** Patches are read batch by batch, so that a data set need not fit in memory. */
export function patchCourses(
  dataset: OpenDataset,
  recipe: TrainingRecipe,
  seed: number,
  only?: PatchChoice,
): CourseMaker {
  const { batchSize } = recipe.training
  const labelOf = ({ record, row }: Item): number => record.samples[row].errorMm
  const itemsOf = (patients: readonly string[]): Item[] =>
    casesOf(dataset.cases, patients).flatMap((record) =>
      record.samples.flatMap(({ deformation, sampling }, row) =>
        !only || (sampling === only.sampling && record.deformations[deformation].protocol === only.protocol)
          ? [{ record, row }]
          : [],
      ),
    )
  const batchOf = async (items: readonly Item[], augment?: Parameters<typeof patchBatch>[1]): Promise<Tensors> => ({
    patches: patchBatch(
      await Promise.all(items.map(({ record, row }) => readPatches(dataset, record, [row]))),
      augment,
    ),
    labelsMm: filledTensor([items.length], (n) => labelOf(items[n])),
  })

  return (fold) => {
    const spare = ({ record, row }: Item): boolean =>
      fold.validation.length === 0 && isSpare(record.samples[row].deformation)
    const training = itemsOf(fold.train).filter((item) => !spare(item))
    const validation = [...itemsOf(fold.validation), ...itemsOf(fold.train).filter(spare)]
    if (training.length === 0 || validation.length === 0) {
      throw new InputError(
        `${dataset.path}: It has too few patches to train and validate on. Curate more cases or deformations.`,
      )
    }
    const stepsPerEpoch = Math.ceil(training.length / batchSize)
    return {
      stepsPerEpoch,
      identity: [recipe.augmentation, only, fold, dataset.cases.map(({ fingerprint }) => fingerprint)],
      // Beyond half a patch, the two images of a pair hardly overlap.
      rangeMm: Math.min(PATCH_MM / 2, quantile(training.map(labelOf), 0.95)),
      data: [`${training.length} pairs of patches for training, and ${validation.length} for validation`],
      trainingBatch: (step, random) => {
        const order = seededRandom(seed, 'order', Math.floor(step / stepsPerEpoch))
        const items = chunk(
          shuffle(training, () => order.uniform()),
          batchSize,
        )[step % stepsPerEpoch]
        return batchOf(items, recipe.augmentation && { ...recipe.augmentation, random })
      },
      async *validationBatches() {
        for (const items of chunk(validation, batchSize)) yield await batchOf(items)
      },
    }
  }
}
