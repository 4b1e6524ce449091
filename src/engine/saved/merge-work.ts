import { dirname } from 'node:path'
import type { CaseWork, Registration, SourceFile, Sweep } from '../../core/work/case-work.ts'
import { activeRegistration, newId, rootOf } from '../../core/work/edit-work.ts'
import { outlivedItsFile } from '../../core/work/work-sources.ts'
import { applyToPoint, RAS_TO_LPS } from '../../core/geometry/affine.ts'
import { distance } from '../../core/geometry/vec3.ts'
import type { LandmarkPair } from '../../core/landmarks/landmarks.ts'
import { portablePath } from '../files/portable-path.ts'
import { fingerprint } from './packed-json.ts'

const IMPORTED = 'imported:'

const sameFile = (a: SourceFile, b: SourceFile): boolean => a.path === b.path && a.series === b.series
const samePair = (a: LandmarkPair, b: LandmarkPair): boolean => distance(a.mri, b.mri) + distance(a.us, b.us) < 1e-6

/** Fingerprints of the pairs as they are, then with their order, their space or both exchanged. */
function readingsOf(pairs: readonly LandmarkPair[]): string[] {
  const asRead = pairs.map(({ mri, us }) => [mri, us])
  const otherSpace = asRead.map((pair) => pair.map((point) => applyToPoint(RAS_TO_LPS, point)))
  return [asRead, otherSpace]
    .flatMap((all) => [all, all.map((pair) => pair.toReversed())])
    .map((all) => fingerprint(all))
}

/** Ids that follow from the files, so that the window and the queue agree on them even if both meet a case at once. */
function withStableIds(sweep: Sweep, base: string): Sweep {
  const idOf = ({ path, series }: SourceFile, content?: unknown): string =>
    fingerprint([portablePath(base, path), series, content]).slice(0, 16)
  const stable = (registration: Registration): Registration =>
    registration.file ? { ...registration, id: idOf(registration.file, registration.usToMri) } : registration
  const { landmarks } = sweep
  const [imported] = readingsOf(landmarks)
  return {
    ...sweep,
    id: idOf(sweep.us),
    landmarks: landmarks.map((landmark, n) => ({ ...landmark, id: `${IMPORTED}${imported.slice(0, 16)}/${n}` })),
    ...(landmarks.length > 0 && { importedLandmarks: imported }),
    registrations: sweep.registrations.map(stable),
    activeRegistrationId: stable(activeRegistration(sweep)).id,
  }
}

/** The user's own pairs stay. Those of an earlier import that the file no longer holds stay too, but are ignored. */
function mergeLandmarks(saved: Sweep, fresh: Sweep): Partial<Sweep> {
  const { importedLandmarks, landmarkFile, landmarkReadingStated } = fresh
  if (!importedLandmarks || importedLandmarks === saved.importedLandmarks) return {}
  // Opening a folder reads the file by the defaults, which must not undo what the user said of it.
  const overrides = saved.landmarkReadingStated && !landmarkReadingStated
  if (overrides && readingsOf(fresh.landmarks).some((reading) => reading === saved.importedLandmarks)) return {}
  const kept = saved.landmarks
    .filter((landmark) => !fresh.landmarks.some((pair) => samePair(pair, landmark)))
    .map((landmark) => (landmark.id.startsWith(IMPORTED) ? { ...landmark, ignored: true } : landmark))
    // A file that went back to an earlier content brings its ids again, and the user may have moved such a pair.
    .map((landmark) => (fresh.landmarks.some(({ id }) => id === landmark.id) ? { ...landmark, id: newId() } : landmark))
  // The old hash of the same file is kept, so that its change is reported.
  const file = saved.landmarkFile?.path === landmarkFile?.path ? saved.landmarkFile : landmarkFile
  return { landmarks: [...fresh.landmarks, ...kept], importedLandmarks, landmarkReadingStated, landmarkFile: file }
}

/** A transform file that now reads differently becomes a new registration, beside the old one and its corrections. */
function mergeRegistrations(saved: Sweep, fresh: Sweep): Partial<Sweep> {
  const samePath = (a: Registration, b: Registration): boolean => a.file?.path === b.file?.path
  // The id still tells what was read when the user has since reversed it.
  const sameContent = (a: Registration, b: Registration): boolean =>
    a.id === b.id || fingerprint(a.usToMri) === fingerprint(b.usToMri)
  const twinOf = (read: Registration): Registration | undefined =>
    saved.registrations.find((old) => old.file && samePath(old, read) && sameContent(old, read))
  const fromFiles = fresh.registrations.filter(({ file }) => file)
  // The old hash of the same file is kept, so that its change is reported.
  const added = fromFiles
    .filter((read) => !twinOf(read))
    .map((read) => ({ ...read, file: saved.registrations.find((old) => samePath(old, read))?.file ?? read.file }))
  const kept = saved.registrations.map((old) =>
    added.some((read) => samePath(old, read)) ? outlivedItsFile(old) : old,
  )
  const asked = fromFiles.map((read) => (twinOf(read) ?? read).id)
  const keepActive = asked.length === 0 || asked.includes(rootOf(saved, activeRegistration(saved)).id)
  const taken = new Set(kept.map(({ id }) => id))
  // A file that went back to an earlier content takes that registration's place again.
  const registrations = [
    ...kept.map((old) => added.find(({ id }) => id === old.id) ?? old),
    ...added.filter(({ id }) => !taken.has(id)),
  ]
  return { registrations, activeRegistrationId: keepActive ? saved.activeRegistrationId : asked[0] }
}

/**
 * Joins work of one sweep, just read from its files, to what was saved on the same MRI, and makes that sweep the active
 * one. Nothing that was saved is lost.
 */
export function mergeWork(saved: CaseWork | undefined, fresh: CaseWork): CaseWork {
  const read = withStableIds(fresh.sweeps[0], dirname(fresh.mri.path))
  if (!saved) return { ...fresh, sweeps: [read], activeSweepId: read.id }
  const known = saved.sweeps.find(({ id, us }) => sameFile(us, read.us) || id === read.id)
  const namesakes = saved.sweeps.filter(({ name }) => name.replace(/ \d+$/, '') === read.name).length
  const sweep = known
    ? { ...known, ...mergeLandmarks(known, read), ...mergeRegistrations(known, read) }
    : { ...read, name: namesakes > 0 ? `${read.name} ${namesakes + 1}` : read.name }
  return {
    ...saved,
    ...(fresh.mask && fresh.mask.path !== saved.mask?.path && { mask: fresh.mask }),
    sweeps: known ? saved.sweeps.map((other) => (other === known ? sweep : other)) : [...saved.sweeps, sweep],
    activeSweepId: sweep.id,
  }
}
