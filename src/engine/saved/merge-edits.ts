import { caseWorkSchema, type CaseWork } from '../../core/work/case-work.ts'
import { fingerprint } from './packed-json.ts'

type Entry = Readonly<Record<string, unknown>>

export interface MergedEdits {
  /** Where the two collide, it holds mine. */
  readonly work: CaseWork
  /** What both have changed, each in their own way, in words. */
  readonly conflicts: readonly string[]
}

const SUBJECTS: Record<string, string | undefined> = {
  toleranceMm: 'the tolerance',
  marginMm: 'the margin',
  mask: 'the mask',
  targets: 'a target',
  sweeps: 'a sweep',
  landmarks: 'a landmark',
  registrations: 'a registration',
  activeRegistrationId: 'the registration under review',
}

const same = (a: unknown, b: unknown): boolean => fingerprint([a]) === fingerprint([b])
const isEntry = (value: unknown): value is Entry => value instanceof Object && 'id' in value
const isList = (value: unknown): value is Entry[] => Array.isArray(value) && value.every(isEntry)
const byId = (list: unknown): Entry =>
  Object.fromEntries(isList(list) ? list.map((entry) => [`#${String(entry.id)}`, entry]) : [])

/** Joins two sets of edits to `base`: lists entry by entry, and entries field by field. */
export function mergeEdits(base: CaseWork | null, mine: CaseWork, theirs: CaseWork): MergedEdits {
  const conflicts = new Set<string>()

  function mergeFields(before: Entry, own: Entry, other: Entry, subject: string): Entry {
    const fields = Object.keys({ ...own, ...other }).map((key) => [
      key,
      merge(before[key], own[key], other[key], SUBJECTS[key] ?? subject),
    ])
    return Object.fromEntries(fields.filter(([, value]) => value !== undefined))
  }

  function merge(before: unknown, own: unknown, other: unknown, subject: string): unknown {
    if (same(other, before) || same(own, other)) return own
    if (same(own, before)) return other
    if (isList(own) && isList(other)) return Object.values(mergeFields(byId(before), byId(own), byId(other), subject))
    if (isEntry(own) && isEntry(other)) return mergeFields(isEntry(before) ? before : {}, own, other, subject)
    conflicts.add(subject)
    return own
  }

  // Where a user is in a case, and what it is called there, is no edit. Reviews are files of their own.
  const { name, activeSweepId, reviews } = mine
  const merged = caseWorkSchema.safeParse(
    mergeFields(base ?? {}, mine, { ...theirs, name, activeSweepId, reviews }, 'a source file'),
  )
  return merged.success
    ? { work: merged.data, conflicts: [...conflicts] }
    : { work: mine, conflicts: ['the sweep or the registration under review'] }
}
