import { statSync } from 'node:fs'
import { join } from 'node:path'
import { RESEARCH_NOTICE, type Assessment } from '../../core/assessment/assessment.ts'
import type { EstimatorOptions } from '../../core/assessment/estimators.ts'
import { STAGES } from '../../core/cases/choices.ts'
import { activeRegistration, sourceAt } from '../../core/work/edit-work.ts'
import { saysOwnCorrection } from '../../core/display/verdict-look.ts'
import { IDENTITY_TRANSFORM } from '../../core/geometry/transform.ts'
import type { Vec3 } from '../../core/geometry/vec3.ts'
import type { Volume } from '../../core/geometry/volume.ts'
import type { SweepEntry } from '../../core/live/state.ts'
import { writeAssessment } from '../assess/write-assessment.ts'
import { sha256 } from '../files/hash-file.ts'
import { readVolume } from '../formats/read-volume.ts'
import { labelOf } from '../formats/marks.ts'
import { writeTransform } from '../formats/write-transform.ts'
import { writeVolume } from '../formats/write-volume.ts'
import { readResult } from '../saved/results.ts'
import { readWork } from '../saved/work-file.ts'
import { workPlace } from '../saved/work-place.ts'
import type { Answer, LiveRegistration, LiveSweep, NamedImage, Question } from './inputs.ts'
import { keepInLibrary } from './keep-in-library.ts'
import type { SaveQueue } from './save-queue.ts'
import type { Row, TheatreFolder } from './theatre-folder.ts'

/** Named by its content, so that a restarted session knows its own MRI. Uncompressed, as deflating takes seconds. */
export function mriFileName({ size, voxelToRas, voxels }: Volume): string {
  return `mri-${sha256(`${size.join()} ${voxelToRas.join()} ${sha256(voxels)}`).slice(0, 12)}.nii`
}

/** One MRI and its sweeps on disk. Paths in the manifest start from the theatre's folder. */
export class OperationRecord {
  mriName: string | undefined
  readonly entries: SweepEntry[] = []
  /** Those of the newest sweep, numbered from 1. */
  private registrations: { sweep: number; saved: LiveRegistration[] } = { sweep: 0, saved: [] }

  constructor(
    private readonly folder: TheatreFolder,
    private readonly queue: SaveQueue,
    private readonly id = folder.newOperation(),
  ) {}

  /** The folder's last operation with its timeline, if that was on this MRI. */
  static resume(folder: TheatreFolder, queue: SaveQueue, mriName: string): OperationRecord | null {
    const id = folder.rows.at(-1)?.id
    if (!folder.rows.some(({ mri }) => mri === `${id}/${mriName}`)) return null
    const record = new OperationRecord(folder, queue, id)
    record.mriName = mriName
    const place = workPlace(sourceAt(record.mriPath), {})
    const work = readWork(place)?.work
    const rows = new Map(folder.rows.filter((row) => row.id === id && row.us).map((row) => [row.us!, row]))
    for (const [cell, row] of rows) {
      const path = record.locate(cell)
      const sweep = work?.sweeps.find(({ us }) => us.path === path)
      const subject = work && sweep && { work, sweep, hashes: {}, registration: activeRegistration(sweep) }
      const { verdict, estimatedMm, lowerMm, upperMm } = (subject && readResult(place, subject)?.outcome) ?? {}
      const error = estimatedMm ? { meanErrorMm: estimatedMm, boundsMm: [lowerMm!, upperMm!] as const } : null
      record.entries.push({
        id: Number(/sweep-(\d+)/.exec(cell)?.[1]),
        arrivedAt: statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0,
        stage: STAGES.find((stage) => stage === row.stage) ?? 'before',
        status: verdict ? 'assessed' : 'superseded',
        againstMri: verdict && { verdict, error },
      })
    }
    return record
  }

  sweepPath({ id }: SweepEntry): string {
    return this.locate(this.sweepCell(id, 'us.nii'))
  }

  saveMri(mri: NamedImage, name: string): void {
    this.mriName = name
    const path = this.mriPath
    void this.queue.add('images', mri.volume.voxels.byteLength, async () => {
      await writeVolume(path, mri.volume, labelOf({ ...mri, ownCorrection: saysOwnCorrection(mri.warnings ?? []) }))
      await this.list({ mri: `${this.id}/${name}` })
    })
  }

  saveSweep({ entry, image }: LiveSweep, registration: LiveRegistration | null): void {
    const us = this.sweepCell(entry.id, 'us.nii')
    if (this.entries.at(-1) !== entry) this.entries.push(entry)
    void this.queue.add('images', image.volume.voxels.byteLength, async () => {
      await writeVolume(this.locate(us), image.volume, labelOf(image))
      if (!this.folder.rows.some((row) => row.us === us)) await this.list({ us, stage: entry.stage })
    })
    if (registration) this.saveRegistration(entry, registration)
  }

  /** Gives the folder that the maps and the report will be in. */
  saveAnswer({ question, assessment, warnings }: Answer, options: EstimatorOptions & { at?: readonly Vec3[] }): string {
    const { mri, sweep, registration, region, toleranceMm } = question
    const { entry, image } = sweep
    const { at, model, calibration } = options
    const { number, name, transform } = this.saveRegistration(entry, registration)
    const out = this.locate(this.sweepCell(entry.id, `assessment-${number}`))
    const files = { mri: this.mriPath, us: this.sweepPath(entry), transform, transformDirection: 'us-to-mri' as const }
    const images = { mri: mri.volume, us: image.volume, usToMri: registration.usToMri }
    const loaded = { ...images, files, landmarks: [], warnings, synthetic: mri.synthetic }
    void this.queue.add('results', image.volume.voxels.byteLength, async () => {
      await writeAssessment(out, loaded, assessment, { at, model, calibration, region, stage: entry.stage })
      await keepInLibrary(this.id, entry, { ...loaded, name }, assessment.estimate, { ...options, region, toleranceMm })
    })
    return out
  }

  async readFirst(signal: AbortSignal): Promise<Volume> {
    await this.queue.add('images', 0, async () => {})
    return (await readVolume(this.sweepPath(this.entries[0]), { signal })).volume
  }

  saveComparison(first: Volume, { sweep: { entry, image } }: Question, assessment: Assessment): string {
    const out = this.locate(this.sweepCell(entry.id, 'against-first'))
    const files = { mri: this.sweepPath(this.entries[0]), us: this.sweepPath(entry) }
    const warnings = ['This sweep is assessed against the first one, which stands wherever this report says MRI.']
    const loaded = { files, mri: first, us: image.volume, usToMri: IDENTITY_TRANSFORM, landmarks: [], warnings }
    void this.queue.add('results', first.voxels.byteLength, () =>
      writeAssessment(out, { ...loaded, synthetic: image.synthetic }, assessment, { stage: entry.stage }),
    )
    return out
  }

  private saveRegistration(
    { id, stage }: SweepEntry,
    registration: LiveRegistration,
  ): { number: number; name: string; transform?: string } {
    if (this.registrations.sweep !== id) this.registrations = { sweep: id, saved: [] }
    const { saved } = this.registrations
    const isNew = !saved.includes(registration)
    const number = isNew ? saved.push(registration) : saved.indexOf(registration) + 1
    const [name, cell] = [`Registration ${number}`, this.sweepCell(id, `registration-${number}.tfm`)]
    if (registration.name === null) return { number, name }
    if (isNew)
      void this.queue.add('images', 0, async () => {
        await writeTransform(this.locate(cell), registration.usToMri, { description: RESEARCH_NOTICE })
        await this.list({ us: this.sweepCell(id, 'us.nii'), stage, transform: cell, method: name })
      })
    return { number, name, transform: this.locate(cell) }
  }

  private list(row: Row): Promise<void> {
    const { rows } = this.folder
    rows.push({ id: this.id, patient: rows.find(({ id }) => id === this.id)?.patient ?? this.id, ...row })
    return this.folder.saveManifest()
  }

  private get mriPath(): string {
    return this.locate(`${this.id}/${this.mriName}`)
  }

  private sweepCell(id: number, name: string): string {
    return `${this.id}/sweep-${String(id).padStart(4, '0')}/${name}`
  }

  private locate(cell: string): string {
    return join(this.folder.path, cell)
  }
}
