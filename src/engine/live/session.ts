import type { Assessment } from '../../core/assessment/assessment.ts'
import { estimateAt, evidenceAt } from '../../core/assessment/estimate-at.ts'
import type { EstimatorOptions } from '../../core/assessment/estimators.ts'
import type { RegionOfInterest } from '../../core/assessment/region.ts'
import type { Stage } from '../../core/work/case-work.ts'
import { slipsOfImage } from '../../core/cases/slips/image-slips.ts'
import { surveyOf } from '../../core/cases/slips/survey.ts'
import { LATER_STAGE_WARNING } from '../../core/display/verdict-look.ts'
import { gridInWords } from '../../core/display/words.ts'
import type { Vec3 } from '../../core/geometry/vec3.ts'
import type { Job } from '../../core/job/job.ts'
import type { Roles } from '../../core/live/profile.ts'
import { missingInWords } from '../../core/live/readiness.ts'
import type { LiveSettings, SessionState, Shift, SweepEntry, ToolReading } from '../../core/live/state.ts'
import { assessmentJson } from '../assess/assessment-json.ts'
import { Assessor } from './assessor.ts'
import { CurrentInputs } from './current-inputs.ts'
import { asStored, sameQuestion, type Answer, type LiveSweep, type NamedImage, type Question } from './inputs.ts'
import { NewestWins } from './newest-wins.ts'
import { mriFileName, OperationRecord } from './operation-record.ts'
import { SaveQueue } from './save-queue.ts'
import { noticesTo, type Emit, type SweepLine } from './session-events.ts'
import type { TheatreFolder } from './theatre-folder.ts'

/** A registration that is being dragged is assessed once it has come to rest. */
const SETTLE_MS = 300
const TIMELINE_LENGTH = 200

export interface SessionOptions extends EstimatorOptions {
  readonly roles: Roles
  readonly settings: LiveSettings
  readonly region?: RegionOfInterest
  /** Points of the sweeps at which to list the estimate. */
  readonly at?: readonly Vec3[]
}

const shiftOf = ({ judgement: { verdict, overall } }: Assessment): Shift => ({ verdict, error: overall })
const about = ({ entry, image }: LiveSweep): Pick<SweepLine, 'sweep' | 'source' | 'stage'> => ({
  sweep: entry.id,
  source: image.name,
  stage: entry.stage,
})

/** Keeps a verdict up to date with whatever comes in, and saves it all. It knows nothing of where input comes from. */
export class LiveSession {
  readonly inputs: CurrentInputs
  readonly queue = new SaveQueue(() => this.publish())
  readonly notice: (text: string) => void
  settings: LiveSettings
  answer: Answer | null = null
  private readonly assessor: Assessor
  private readonly work: NewestWins
  private record: OperationRecord | undefined
  private started: (Question & { againstFirst: boolean }) | undefined
  private settling: NodeJS.Timeout | undefined
  private publishing: NodeJS.Immediate | undefined

  constructor(
    private readonly folder: TheatreFolder,
    private readonly options: SessionOptions,
    job: Job,
    private readonly emit: Emit,
  ) {
    this.settings = options.settings
    this.inputs = new CurrentInputs(options.roles, options.region ?? {})
    this.assessor = new Assessor(options)
    this.work = new NewestWins(job)
    this.notice = noticesTo(emit)
  }

  /** Throws an `InputError` for an image that cannot be an MRI. A different MRI begins a new operation. */
  setMri(given: NamedImage): void {
    const mri = asStored(given)
    const name = mriFileName(mri.volume)
    const { record, folder, queue, inputs } = this
    if (record?.mriName === name) return
    for (const warning of [...slipsOfImage(mri.name, surveyOf(mri.volume)), ...(mri.warnings ?? [])])
      this.notice(warning)
    if (record?.mriName) {
      this.notice('A different MRI has arrived, so a new operation begins.')
      this.retire({ error: 'Another MRI arrived before it was assessed.' })
      inputs.endOperation()
      this.answer = null
    }
    const resumed = record ? null : OperationRecord.resume(folder, queue, name)
    this.record = resumed ?? (record && !record.mriName ? record : new OperationRecord(folder, queue))
    if (!resumed) this.record.saveMri(mri, name)
    inputs.mri = mri
    this.emit({ kind: 'mri', volume: mri.volume })
    this.work.run(
      (job) => this.assessor.rehearse(mri, job),
      (error) => this.notice(error.message),
    )
    this.reconsider()
  }

  addSweep(image: NamedImage, stage: Stage = this.settings.stage): void {
    const { inputs } = this
    this.retire({ superseded: true })
    const entry: SweepEntry = { id: this.folder.newSweep(), arrivedAt: Date.now(), stage, status: 'waiting' }
    const later = stage === 'before' ? [] : [LATER_STAGE_WARNING]
    const synthetic = image.synthetic ?? inputs.mri?.synthetic
    this.takeSweep(inputs.place(entry, { ...image, synthetic, warnings: [...later, ...(image.warnings ?? [])] }))
    inputs.noteSweep()
    if (inputs.missing.length > 0)
      this.notice(`Sweep ${entry.id} has no verdict yet. ${missingInWords(inputs.missing)}`)
    this.reconsider()
  }

  configure(settings: Partial<LiveSettings>): void {
    this.settings = { ...this.settings, ...settings }
    this.changed()
  }

  /** To be called after any change to `inputs`. The result is marked stale at once, and assessed again shortly. */
  changed(): void {
    this.publish()
    clearTimeout(this.settling)
    const isWaiting = this.inputs.sweep?.entry.status === 'waiting'
    this.settling = setTimeout(() => this.reconsider(), SETTLE_MS)
    if (isWaiting) this.reconsider()
  }

  get stale(): string | null {
    return this.answer && this.inputs.staleness(this.answer.question, this.settings.toleranceMm)
  }

  get state(): SessionState {
    const { inputs, answer, settings, stale } = this
    const { mri, missing, region, registration } = inputs
    return {
      roles: this.options.roles,
      settings,
      mri: mri && { name: mri.name, detail: gridInWords(mri.volume), synthetic: mri.synthetic ?? false },
      fixedRegistration: this.options.roles.registration ? null : (registration?.name ?? null),
      missing,
      targets: region.targets ?? [],
      sweeps: this.record?.entries.slice(-TIMELINE_LENGTH).map((entry) => ({ ...entry })) ?? [],
      result: answer && {
        sweep: answer.question.sweep.entry.id,
        arrivedAt: answer.question.sweep.entry.arrivedAt,
        judgement: answer.assessment.judgement,
        warnings: [...answer.warnings, ...answer.assessment.estimate.warnings],
        hasCorrection: answer.assessment.estimate.correctedUsToMri !== null,
        stale,
      },
      folder: this.folder.path,
      savingProblem: this.queue.problem,
    }
  }

  get tool(): ToolReading {
    const tipRas = this.inputs.tracking.tip(this.inputs.registration?.usToMri)
    if (typeof tipRas === 'string') return { tracked: false, reason: tipRas }
    const map = this.stale ? null : (this.answer?.assessment.estimate.map ?? null)
    return { tracked: true, tipRas, estimate: map && estimateAt(map, tipRas), evidence: map && evidenceAt(map, tipRas) }
  }

  /** Resolves when nothing is being computed. */
  idle(): Promise<void> {
    return this.work.idle()
  }

  async close(): Promise<void> {
    clearTimeout(this.settling)
    this.retire({ error: 'The session ended before it was assessed.' })
    await this.work.idle()
    await this.queue.drained()
    clearImmediate(this.publishing)
    this.emit({ kind: 'session', state: this.state })
  }

  private publish(): void {
    this.publishing ??= setImmediate(() => {
      this.publishing = undefined
      this.emit({ kind: 'session', state: this.state })
    })
  }

  private takeSweep(sweep: LiveSweep): void {
    this.inputs.sweep = sweep
    this.record ??= new OperationRecord(this.folder, this.queue)
    this.record.saveSweep(sweep, this.inputs.registrationInDoubt ? null : this.inputs.registration)
  }

  /** Ends the work on the newest sweep. If it never got its line, it gets one as soon as it is on disk. */
  private retire(ending: { superseded: true } | { error: string }): void {
    this.work.cancel()
    const { sweep } = this.inputs
    if (sweep?.entry.status !== 'waiting' && sweep?.entry.status !== 'assessing') return
    sweep.entry.status = 'superseded'
    const line = { ...about(sweep), ...ending }
    void this.queue.add('images', 0, async () => this.emit({ kind: 'line', line }))
  }

  /** Starts on the newest inputs now, unless that has been done. */
  reconsider(): void {
    const { inputs, started } = this
    const { toleranceMm, againstFirst } = this.settings
    this.publish()
    if (inputs.sweep && !inputs.sweep.isPlaced && inputs.tracking.trackerToPatient)
      this.takeSweep(inputs.place(inputs.sweep.entry, inputs.sweep.image, true))
    const question = inputs.question(toleranceMm)
    if (!question || (started && sameQuestion(started, question) && started.againstFirst >= againstFirst)) return
    this.started = { ...question, againstFirst }
    const { entry } = question.sweep
    if (entry.status === 'waiting') entry.status = 'assessing'
    this.work.run(
      async (job) => {
        if (!this.answer || !sameQuestion(this.answer.question, question)) await this.assess(question, job)
        if (againstFirst && !entry.againstFirst && entry !== this.record!.entries[0])
          await this.compare(question, job).catch((error: Error) => {
            if (!job.signal.aborted)
              this.notice(`Sweep ${entry.id} cannot be compared with the first. ${error.message}`)
          })
      },
      ({ message }) => {
        Object.assign(entry, { status: 'failed', problem: message })
        this.emit({ kind: 'line', line: { ...about(question.sweep), error: message } })
        this.publish()
      },
    )
  }

  private async assess(question: Question, job: Job): Promise<void> {
    const { sweep, registration } = question
    const answer = await this.assessor.answer(question, this.answer, job)
    job.signal.throwIfAborted()
    const { assessment, warnings } = answer
    const us = this.answer?.question.sweep === sweep ? undefined : sweep.image.volume
    this.answer = answer
    Object.assign(sweep.entry, { status: 'assessed', againstMri: shiftOf(assessment) })
    const json = assessmentJson(assessment, warnings, this.options.at ?? [])
    const folder = this.record!.saveAnswer(answer, this.options)
    this.emit({ kind: 'line', line: { ...about(sweep), ...json, folder, stale: this.stale } })
    // The verdict goes out ahead of a new sweep, which takes a while to reach a window, but never ahead of a new map alone.
    if (us) this.emit({ kind: 'session', state: this.state })
    this.emit({
      kind: 'images',
      sweep: sweep.entry.id,
      us,
      usToMri: registration.usToMri,
      map: assessment.estimate.map,
    })
  }

  private async compare(question: Question, job: Job): Promise<void> {
    const [{ sweep }, record] = [question, this.record!]
    const first = await record.readFirst(job.signal)
    const assessment = await this.assessor.compare(first, question, job)
    sweep.entry.againstFirst = shiftOf(assessment)
    const folder = record.saveComparison(first, question, assessment)
    const againstFirst = assessmentJson(assessment, [], this.options.at ?? [])
    this.emit({ kind: 'line', line: { ...about(sweep), againstFirst, folder } })
    this.emit({ kind: 'shift-map', sweep: sweep.entry.id, map: assessment.estimate.map })
  }
}
