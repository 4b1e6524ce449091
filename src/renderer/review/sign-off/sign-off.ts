import { create } from 'zustand'
import type { Review } from '../../../core/work/case-work.ts'
import { changedSources } from '../../../core/work/work-sources.ts'
import { callEngine } from '../../bridge/engine.ts'
import { main } from '../../bridge/main.ts'
import { useMethod } from '../../estimator/method-store.ts'
import { runJob } from '../../shell/jobs.ts'
import { useAssessment } from '../assessment/assessment-store.ts'
import { currentCase, updateCase, useCase, useCaseStore } from '../case/case-store.ts'
import { usePreview } from '../correction/preview-store.ts'
import { exportAs } from '../exports.ts'

interface SignOffForm {
  readonly decision: Review['decision'] | null
  /** Kept from case to case, but never past a restart: a workstation has many users. */
  readonly reviewer: string
  readonly notes: string
  readonly includeIdentifiers: boolean
}

export const useSignOff = create<SignOffForm>(() => ({
  decision: null,
  reviewer: '',
  notes: '',
  includeIdentifiers: false,
}))

/** Why what is on the screen cannot be signed off, if it cannot. */
export function useSignOffObstacle(): string | null {
  const changed = useCase(({ work, hashes }) => changedSources(work, hashes).length > 0)
  const previewing = usePreview(({ preview, showBefore }) => preview !== null || showBefore)
  const assessing = useAssessment(({ progress }) => progress !== null)
  if (changed) return 'A source file has changed. Check the case and accept the change first.'
  if (previewing)
    return 'The views do not show the registration under review. Apply or discard the preview, or show “After”.'
  return assessing ? 'Wait for the assessment, or cancel it.' : null
}

export async function signOff(decision: Review['decision']): Promise<void> {
  const { work, hashes } = currentCase()
  const { reviewer, notes } = useSignOff.getState()
  const verdict = useAssessment.getState().assessment?.judgement.verdict ?? null
  // Cleared first, so that a second click records nothing.
  useSignOff.setState({ decision: null })
  const review = await callEngine('addReview', {
    work,
    hashes,
    review: { decision, reviewer, notes: notes.trim(), verdict },
  })
  if (currentCase().work.mri.path !== work.mri.path) return
  useSignOff.setState({ notes: '' })
  updateCase((open) => ({ work: { ...open.work, reviews: [...open.work.reviews, review] } }))
}

export function exportReport(format: 'html' | 'pdf'): void {
  const { work, hashes, warnings } = currentCase()
  const { includeIdentifiers } = useSignOff.getState()
  const request = { work, hashes, warnings: [...warnings], includeIdentifiers, ...useMethod.getState() }
  exportAs(
    format,
    async (path) => {
      const html = await runJob('Exporting', 'exportReport', { ...request, path, forPrinting: format === 'pdf' })
      if (html) await main.call('printToPdf', { html, path })
    },
    includeIdentifiers ? undefined : 'Shiftscope',
  )
}

useCaseStore.subscribe(({ open }, { open: before }) => {
  if (open?.images !== before?.images) useSignOff.setState({ decision: null, notes: '', includeIdentifiers: false })
})
