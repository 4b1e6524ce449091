import memoize from 'memoize-one'
import { create } from 'zustand'
import type { Assessment, Estimate } from '../../../core/assessment/assessment.ts'
import type { CaseWork, Registration } from '../../../core/work/case-work.ts'
import { activeRegistration, activeSweep } from '../../../core/work/edit-work.ts'
import { judgeWork } from '../../../core/work/judge-work.ts'
import type { Transform } from '../../../core/geometry/transform.ts'
import type { Volume } from '../../../core/geometry/volume.ts'
import type { Progress } from '../../../core/job/job.ts'
import { failedBy, type CallOptions } from '../../bridge/engine.ts'
import { useMethod, type Method } from '../../estimator/method-store.ts'
import { runJob } from '../../shell/jobs.ts'
import { currentCase, lacksItsMask, maskOf, registrationOf, useCaseStore } from '../case/case-store.ts'

interface AssessmentState {
  /** Of the open images by the chosen method, for each registration that has been assessed. */
  readonly estimates: ReadonlyMap<Transform, Estimate>
  /** Of the work exactly as it stands. The moment anything that it rests on changes, it is judged anew or is null. */
  readonly assessment: Assessment | null
  /** Whether these images had an assessment that no longer holds. */
  readonly stale: boolean
  readonly progress: Progress | null
  /** Why there is no assessment and none under way. */
  readonly problem: string | null
}

export const useAssessment = create<AssessmentState>(() => ({
  estimates: new Map(),
  assessment: null,
  stale: false,
  progress: null,
  problem: null,
}))

const assessWork = memoize((estimate: Estimate, work: CaseWork, mask: Volume | undefined): Assessment => {
  const sweep = activeSweep(work)
  return judgeWork({ work, sweep, registration: activeRegistration(sweep) }, estimate, mask)
})

function rejudge(): void {
  const open = currentCase()
  const { estimates, assessment: before, stale } = useAssessment.getState()
  const estimate = estimates.get(registrationOf(open).usToMri)
  const assessment = estimate && !lacksItsMask(open) ? assessWork(estimate, open.work, maskOf(open)) : null
  useAssessment.setState({ assessment, stale: !assessment && (stale || before !== null) })
}

const sameMethod = (a: Method, b: Method): boolean => a.estimator === b.estimator && a.variant === b.variant

let running = new AbortController()

export const cancelAssessment = (): void => running.abort()

/** Of any registration of the open sweep: from memory, from disk, or made now. */
export async function estimateOf({ id, usToMri }: Registration, options: CallOptions<'estimateError'>): Promise<void> {
  const { work, hashes, images } = currentCase()
  const method = useMethod.getState()
  if (useAssessment.getState().estimates.has(usToMri)) return
  const found = await runJob('Assessing', 'estimateError', { work, hashes, registrationId: id, ...method }, options)
  if (currentCase().images !== images || !sameMethod(useMethod.getState(), method)) return
  useAssessment.setState((state) => ({ estimates: new Map(state.estimates).set(usToMri, found) }))
}

async function estimate(run: AbortController, crashesLeft: number): Promise<void> {
  try {
    await estimateOf(registrationOf(currentCase()), {
      signal: run.signal,
      onProgress: (progress) => useAssessment.setState({ progress }),
    })
    if (run !== running) return
    // Receiving the map and judging it are two tasks, so that input is heard between them.
    await new Promise((resume) => setTimeout(resume))
    rejudge()
    if (run === running) useAssessment.setState({ progress: null })
  } catch (error) {
    if (run !== running) return
    if (failedBy(error, 'crashed') && crashesLeft > 0) return estimate(run, crashesLeft - 1)
    useAssessment.setState({ progress: null, problem: (error as Error).message })
  }
}

/** Assesses the active registration, unless that has been done, in place of any assessment under way. */
export function assess(): void {
  running.abort()
  running = new AbortController()
  rejudge()
  const done = useAssessment.getState().estimates.has(registrationOf(currentCase()).usToMri)
  useAssessment.setState({ problem: null, progress: done ? null : { stage: 'Starting', fraction: 0 } })
  if (!done) void estimate(running, 1)
}

useMethod.subscribe((method, before) => {
  if (sameMethod(method, before) || !useCaseStore.getState().open) return
  useAssessment.setState({ estimates: new Map() })
  assess()
})

useCaseStore.subscribe(({ open }, { open: before }) => {
  if (!open) return
  const sameImages = open.images === before?.images
  if (!sameImages) useAssessment.setState({ estimates: new Map(), assessment: null, stale: false })
  if (sameImages && registrationOf(open).usToMri === registrationOf(before).usToMri) rejudge()
  else assess()
})
