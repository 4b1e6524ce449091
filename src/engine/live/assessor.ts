import type { Assessment } from '../../core/assessment/assessment.ts'
import type { EstimatorOptions } from '../../core/assessment/estimators.ts'
import { judge } from '../../core/assessment/judge.ts'
import { findSlips } from '../../core/cases/slips/find-slips.ts'
import type { ArrayType } from '../../core/compute/compute.ts'
import { resample } from '../../core/geometry/resample.ts'
import { gridCentre } from '../../core/geometry/grid.ts'
import { translation } from '../../core/geometry/affine.ts'
import { IDENTITY_TRANSFORM } from '../../core/geometry/transform.ts'
import type { Volume, Voxels } from '../../core/geometry/volume.ts'
import type { Job } from '../../core/job/job.ts'
import { prepareMri } from '../../core/matching/prepare-mri.ts'
import { centredGrid } from '../../core/simulation/grids.ts'
import { estimateError } from '../assess/estimate-error.ts'
import { sameImages, type Answer, type NamedImage, type Question } from './inputs.ts'

const REHEARSAL_SIZE = [64, 64, 64] as const
const REHEARSAL_SPACING_MM = 0.6

/** Shared memory that is used again and again: V8 does not count such memory, so fresh blocks would pile up uncollected. */
class Stage {
  private buffer = new SharedArrayBuffer(0)

  hold({ size, voxelToRas, voxels }: Volume): Volume {
    if (this.buffer.byteLength < voxels.byteLength) this.buffer = new SharedArrayBuffer(2 * voxels.byteLength)
    const copy = new (voxels.constructor as ArrayType<Voxels>)(this.buffer, 0, voxels.length)
    copy.set(voxels)
    return { size, voxelToRas, voxels: copy }
  }
}

/** Computes answers as `assess` does, with the MRI's part done in advance. It takes one piece of work at a time. */
export class Assessor {
  private readonly stages = { sweep: new Stage(), first: new Stage() }
  private prepared: { mri: NamedImage; volume: Volume } | undefined

  constructor(private readonly options: EstimatorOptions) {}

  /** Assesses a block of the MRI against itself, so that the first sweep finds the code compiled and the model loaded. */
  async rehearse(mri: NamedImage, job: Job): Promise<void> {
    const grid = centredGrid(REHEARSAL_SIZE, REHEARSAL_SPACING_MM, translation(gridCentre(mri.volume)))
    const prepared = await this.prepare(mri, job)
    const us = await resample(mri.volume, grid, IDENTITY_TRANSFORM, job)
    await estimateError({ mri: prepared, us, usToMri: IDENTITY_TRANSFORM }, this.options, job)
  }

  /** `earlier` spares the estimate when only the region or the tolerance has changed. */
  async answer(question: Question, earlier: Answer | null, job: Job): Promise<Answer> {
    const { mri, sweep, registration, region, toleranceMm } = question
    const { usToMri } = registration
    const judged = (estimate: Assessment['estimate'], warnings: readonly string[]): Answer => ({
      question,
      assessment: { estimate, judgement: judge(estimate, { toleranceMm, usToMri, region }) },
      warnings,
    })
    if (earlier && sameImages(earlier.question, question)) return judged(earlier.assessment.estimate, earlier.warnings)

    const files = { mri: mri.name, us: sweep.image.name, transform: registration.name ?? undefined }
    const slips = findSlips({ files, mri: mri.volume, us: sweep.image.volume, usToMri, landmarks: [] })
    const images = { mri: await this.prepare(mri, job), us: this.stages.sweep.hold(sweep.image.volume), usToMri }
    const warnings = [...slips, ...[mri, sweep.image, registration].flatMap((input) => input.warnings ?? [])]
    return judged(await estimateError(images, this.options, job), warnings)
  }

  /** How far the anatomy has moved in the patient's frame, whatever has happened to the registration meanwhile. */
  async compare(first: Volume, { sweep, toleranceMm }: Question, job: Job): Promise<Assessment> {
    const usToMri = IDENTITY_TRANSFORM
    const [mri, us] = [this.stages.first.hold(first), this.stages.sweep.hold(sweep.image.volume)]
    const estimate = await estimateError({ mri, us, usToMri, sameModality: true }, {}, job)
    return { estimate, judgement: judge(estimate, { toleranceMm, usToMri }) }
  }

  private async prepare(mri: NamedImage, job: Job): Promise<Volume> {
    const { model, estimator } = this.options
    if (model ?? estimator === 'focal-error-net') return mri.volume
    if (this.prepared?.mri !== mri) this.prepared = { mri, volume: await prepareMri(mri.volume, job) }
    return this.prepared.volume
  }
}
