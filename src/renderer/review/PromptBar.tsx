import { Button, SegmentedControl, Text } from '@mantine/core'
import type { ReactNode } from 'react'
import { CaseStepper } from '../library/CaseStepper.tsx'
import { choices } from '../shell/choices.ts'
import { registrationOf, sweepOf, useCase } from './case/case-store.ts'
import { applyPreview, beforeOf, discardPreview, usePreview } from './correction/preview-store.ts'
import { landmarkErrorInWords } from './correction/RegistrationList.tsx'
import { acceptDraft, discardDraft, goToPartner, useLandmarkEditor, type Draft } from './landmarks/landmark-editor.ts'
import classes from './Review.module.css'
import { SaveIndicator } from './saving/SavingNotices.tsx'
import { SweepMenu } from './sweeps/SweepMenu.tsx'
import { useDisplay } from './views/display-store.ts'
import { TOOLS } from './views/tools.ts'

const SIDE_NAMES = { mri: 'MRI', us: 'ultrasound' }

function draftInWords({ mri, us, proposed }: Draft): string {
  if (proposed)
    return `The matcher proposed the ${SIDE_NAMES[proposed]} point. It counts once you click there yourself.`
  return mri && us ? 'Both points are placed.' : `Now click the same feature in the ${SIDE_NAMES[mri ? 'us' : 'mri']}.`
}

function Decision({ verb, accept, discard }: { verb: string; accept?: () => void; discard: () => void }): ReactNode {
  return (
    <>
      <Button size="compact-sm" variant="default" onClick={discard}>
        Discard
      </Button>
      <Button size="compact-sm" disabled={!accept} onClick={accept}>
        {verb}
      </Button>
    </>
  )
}

/** Above the views: what they show, how to use the tool in hand, and whatever awaits a decision. */
export function PromptBar(): ReactNode {
  const draft = useLandmarkEditor((editor) => editor.draft)
  const { preview, showBefore } = usePreview()
  const hint = useDisplay(({ tool }) => TOOLS[tool].hint)
  const sweep = useCase(sweepOf)
  const active = useCase(registrationOf)
  const before = useCase((open) => beforeOf(open, preview))
  const shown = (showBefore && before) || preview || active
  const standing = [shown === preview ? `Preview: ${shown.name}` : shown.name, landmarkErrorInWords(sweep, shown)]
  return (
    <section
      className={classes.prompt}
      aria-label="Shown in the views"
      data-pending={Boolean(draft ?? preview) || undefined}
    >
      {!draft && !preview && <SweepMenu />}
      <Text size="sm" flex={1} truncate aria-live="polite">
        {draft ? draftInWords(draft) : standing.filter(Boolean).join(' · ')}
        {!draft && hint && <span className={classes.hint}>{hint}</span>}
      </Text>
      {before && (
        <SegmentedControl
          aria-label="Compare"
          p={2}
          data={choices({ before: 'Before', after: 'After' })}
          value={showBefore ? 'before' : 'after'}
          onChange={(side) => usePreview.setState({ showBefore: side === 'before' })}
        />
      )}
      {draft?.mri && draft.us && (
        <Button size="compact-sm" variant="default" onClick={goToPartner}>
          Go to the other point
        </Button>
      )}
      {draft && <Decision verb="Add the pair" accept={draft.mri && draft.us && acceptDraft} discard={discardDraft} />}
      {!draft && preview && <Decision verb="Apply" accept={applyPreview} discard={discardPreview} />}
      {!draft && !preview && (
        <>
          <SaveIndicator />
          <CaseStepper />
        </>
      )}
    </section>
  )
}
