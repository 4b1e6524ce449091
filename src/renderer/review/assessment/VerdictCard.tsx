import { Button, Progress } from '@mantine/core'
import type { ReactNode } from 'react'
import type { Judgement } from '../../../core/assessment/assessment.ts'
import type { CaseWork } from '../../../core/work/case-work.ts'
import { descendsFrom } from '../../../core/work/edit-work.ts'
import {
  CAUSE_WORDS,
  LATER_STAGE_WARNING,
  OWN_CORRECTION_WARNING,
  VERDICT_LOOK,
} from '../../../core/display/verdict-look.ts'
import { intervalInWords, millimetres, percent } from '../../../core/display/words.ts'
import { lacksItsMask, registrationOf, sweepOf, useCase } from '../case/case-store.ts'
import { usePreview } from '../correction/preview-store.ts'
import { removeMask } from '../region/targets.ts'
import { SavingNotices } from '../saving/SavingNotices.tsx'
import { openAgain } from '../sweeps/sweeps.ts'
import { pickTool } from '../views/tools.ts'
import { assess, cancelAssessment, useAssessment } from './assessment-store.ts'
import classes from './VerdictCard.module.css'

function regionInWords({ targets, mask }: CaseWork): string {
  const parts = [mask && 'tumour', targets.length > 0 && (targets.length === 1 ? 'target' : 'targets')].filter(Boolean)
  return `the ${parts.join(' and ') || 'sweep'}`
}

function Verdict({ verdict, cause, toleranceMm, overall, coverage }: Judgement): ReactNode {
  const { title, sign, colour } = VERDICT_LOOK[verdict]
  const region = useCase(({ work }) => regionInWords(work))
  return (
    <div className={classes.card} style={{ background: colour }}>
      <h2 className={classes.title}>
        <span aria-hidden>{sign}</span> {title}
      </h2>
      <p>
        {cause && <b className={classes.cause}>{CAUSE_WORDS[cause]}. </b>}
        Tolerance {toleranceMm} mm, over {region}
      </p>
      <dl className={classes.figures}>
        <div>
          <dt>Mean error{overall && `, ${intervalInWords(overall.boundsMm)}`}</dt>
          <dd>{overall ? millimetres(overall.meanErrorMm) : 'Unknown'}</dd>
        </div>
        <div>
          <dt>Has evidence</dt>
          <dd>{percent(coverage)}</dd>
        </div>
      </dl>
    </div>
  )
}

function NoVerdict({ title, detail, children }: { title: string; detail: string; children?: ReactNode }): ReactNode {
  return (
    <div className={classes.card}>
      <h2 className={classes.title}>{title}</h2>
      <p>{detail}</p>
      <div className={classes.foot}>{children}</div>
    </div>
  )
}

function Standing(): ReactNode {
  const { assessment, stale, progress, problem } = useAssessment()
  const { preview, showBefore } = usePreview()
  const maskUnread = useCase(lacksItsMask)
  if (showBefore)
    return <NoVerdict title="Before" detail="The views show the registration as it was before the correction." />
  if (preview) return <NoVerdict title="Preview" detail={`${preview.name}. It has no verdict until it is applied.`} />
  if (assessment) return <Verdict {...assessment.judgement} />
  if (maskUnread)
    return (
      <NoVerdict title="No verdict" detail="The tumour mask cannot be read. Restore its file, or go on without it.">
        <Button size="xs" onClick={openAgain}>
          Read it again
        </Button>
        <Button size="xs" variant="default" onClick={removeMask}>
          Go on without
        </Button>
      </NoVerdict>
    )
  if (!progress)
    return (
      <NoVerdict title={stale ? 'Out of date' : 'Not assessed'} detail={problem ?? ''}>
        <Button size="xs" onClick={assess}>
          Assess
        </Button>
      </NoVerdict>
    )
  return (
    <NoVerdict
      title={stale ? 'Out of date' : 'Assessing'}
      detail={stale ? 'The last verdict no longer holds. Assessing again.' : 'The images can be explored meanwhile.'}
    >
      <Progress flex={1} value={100 * progress.fraction} color="steel.4" aria-label={progress.stage} />
      <Button size="xs" variant="default" onClick={cancelAssessment}>
        Cancel
      </Button>
    </NoVerdict>
  )
}

/** The one thing to read from across the room, with whatever limits its worth. */
export function VerdictCard(): ReactNode {
  const ownCorrection = useCase((open) => descendsFrom(sweepOf(open), registrationOf(open), 'own-estimate'))
  const laterStage = useCase((open) => sweepOf(open).stage !== 'before')
  return (
    <section aria-label="Verdict" aria-live="polite">
      <Standing />
      <SavingNotices />
      {laterStage && <p className={classes.caveat}>{LATER_STAGE_WARNING}</p>}
      {ownCorrection && (
        <p className={classes.caveat}>
          {OWN_CORRECTION_WARNING}{' '}
          <Button size="compact-xs" variant="default" onClick={() => pickTool('landmark')}>
            Place landmarks
          </Button>
        </p>
      )}
    </section>
  )
}
