import { saysOwnCorrection, STAGE_WORDS } from '../display/verdict-look.ts'
import type { CaseWork, Registration, Stage } from './case-work.ts'
import { HEADER_REGISTRATION, newId, newLandmark, newWork, sourceAt } from './edit-work.ts'
import { fileStem } from '../cases/guess-roles.ts'
import type { LoadedCase } from '../cases/loaded-case.ts'

/** One sweep with its landmarks, under the headers or one transform file. */
export type NamedReading = Pick<LoadedCase, 'files' | 'usToMri' | 'landmarks'> &
  Partial<Pick<LoadedCase, 'warnings'>> & { readonly name?: string }

/** A sweep counts as the first of an operation unless its file's name says otherwise. */
export function guessStage(usPath: string): Stage {
  const [, word] = /(?:^|[^a-z])(during|after|post)(?:us|resection)?(?:[^a-z]|$)/i.exec(fileStem(usPath)) ?? []
  return !word ? 'before' : word.toLowerCase() === 'during' ? 'during' : 'after'
}

/** The registration that a reading's transform file gives, if it has one. */
export function fileRegistration({
  name,
  usToMri,
  files,
  warnings = [],
}: NamedReading): Omit<Registration, 'id'> | undefined {
  const { transform, transformDirection: direction, matrixSpace, fieldUnits } = files
  if (!transform) return undefined
  const file = sourceAt(transform)
  const mark = saysOwnCorrection(warnings) && { ownCorrection: true as const }
  return {
    name: name ?? fileStem(transform),
    origin: 'file',
    usToMri,
    file,
    direction,
    matrixSpace,
    fieldUnits,
    ...mark,
  }
}

/** Work on one sweep as its files give it. The first transform file, if there is one, is the active registration. */
export function freshWork(caseName: string, stage: Stage, readings: readonly NamedReading[]): CaseWork {
  const [{ files, landmarks }] = readings
  const named = readings.flatMap((reading): Registration | [] => {
    const registration = fileRegistration(reading)
    return registration ? { ...registration, id: newId() } : []
  })
  const sweep = {
    id: newId(),
    name: STAGE_WORDS[stage],
    stage,
    us: sourceAt(files.us, files.usSeries),
    ...(files.landmarks && { landmarkFile: sourceAt(files.landmarks) }),
    ...((files.landmarkOrder ?? files.landmarkSpace) && { landmarkReadingStated: true as const }),
    landmarks: landmarks.map(newLandmark),
    registrations: [HEADER_REGISTRATION, ...named],
    activeRegistrationId: (named.at(0) ?? HEADER_REGISTRATION).id,
  }
  return { ...newWork(caseName, files.mri, [sweep]), mri: sourceAt(files.mri, files.mriSeries) }
}
