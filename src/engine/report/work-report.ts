import type { Estimate } from '../../core/assessment/assessment.ts'
import { judgeWork } from '../../core/work/judge-work.ts'
import type { CaseWork, Registration, Review } from '../../core/work/case-work.ts'
import { descendsFrom, rootOf, usedLandmarks } from '../../core/work/edit-work.ts'
import { fileStem } from '../../core/cases/guess-roles.ts'
import type { LoadedCase } from '../../core/cases/loaded-case.ts'
import { changedSources, changeInWords, imageFiles } from '../../core/work/work-sources.ts'
import { LANDMARK_FIT_WARNING, OWN_CORRECTION_WARNING } from '../../core/display/verdict-look.ts'
import { basisOf, type Subject } from '../saved/basis.ts'
import { readMask } from '../saved/results.ts'
import { renderAssessmentReport, type ReportOptions } from './assessment-report.ts'

/** A registration is at first named after its file, which may name the patient. */
function anonymousName({ name, origin, file }: Registration): string {
  return origin === 'file' && (!file || name.includes(fileStem(file.path))) ? 'Transform file' : name
}

function anonymousReview(review: Review, { sweeps }: CaseWork): Review {
  const registration = sweeps
    .find(({ id }) => id === review.sweepId)
    ?.registrations.find(({ id }) => id === review.registrationId)
  return { ...review, registrationName: registration ? anonymousName(registration) : 'a registration since removed' }
}

/** The report of a registration with all the work on it: landmarks as edited, targets, mask and reviews. */
export async function renderWorkReport(
  subject: Subject,
  images: Pick<LoadedCase, 'mri' | 'us' | 'synthetic' | 'warnings'>,
  estimate: Estimate,
  { includeIdentifiers, model, calibration }: Pick<ReportOptions, 'includeIdentifiers' | 'model' | 'calibration'>,
): Promise<string> {
  const { work, hashes, sweep, registration } = subject
  const mask = await readMask(subject)
  const files = {
    ...imageFiles(work, sweep),
    landmarks: sweep.landmarkFile?.path,
    transform: rootOf(sweep, registration).file?.path,
  }
  const landmarks = usedLandmarks(sweep)
  const unused = sweep.landmarks.length - landmarks.length
  const warnings = [
    ...(descendsFrom(sweep, registration, 'own-estimate') ? [OWN_CORRECTION_WARNING] : []),
    ...(descendsFrom(sweep, registration, 'landmark-fit') ? [LANDMARK_FIT_WARNING] : []),
    ...(unused > 0
      ? [
          `${unused} of the ${sweep.landmarks.length} landmark pairs are ignored or only proposed, and appear nowhere in this report.`,
        ]
      : []),
    ...changedSources(work, hashes).map(changeInWords),
    ...images.warnings,
  ]
  return renderAssessmentReport(
    { ...images, files, usToMri: registration.usToMri, landmarks, warnings },
    judgeWork(subject, estimate, mask),
    {
      includeIdentifiers,
      model,
      calibration,
      caseName: work.name,
      region: { targets: work.targets, mask, marginMm: work.marginMm },
      roi: work.mask && [work.mask.path],
      stage: sweep.stage,
      registrationName: includeIdentifiers ? registration.name : anonymousName(registration),
      reviews: includeIdentifiers ? work.reviews : work.reviews.map((review) => anonymousReview(review, work)),
      basis: basisOf(subject),
      hashes,
    },
  )
}
