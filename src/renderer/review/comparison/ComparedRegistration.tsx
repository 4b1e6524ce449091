import { Button, Text } from '@mantine/core'
import { useMemo, type ReactNode } from 'react'
import type { Estimate } from '../../../core/assessment/assessment.ts'
import type { Registration } from '../../../core/work/case-work.ts'
import { descendsFrom } from '../../../core/work/edit-work.ts'
import { judgeWork } from '../../../core/work/judge-work.ts'
import { outcomeOf } from '../../../core/library/outcome.ts'
import { ERROR_SCALE } from '../../../core/display/colour-scales.ts'
import { VERDICT_LOOK } from '../../../core/display/verdict-look.ts'
import { intervalInWords, millimetres, percent } from '../../../core/display/words.ts'
import { pointMapper } from '../../../core/geometry/transform.ts'
import type { PlaneAxes } from '../../../core/viewing/slice-frame.ts'
import { Layer } from '../../viewer/Layer.tsx'
import { errorContourPainter, mapPainter } from '../../viewer/paint-map.ts'
import { useVolumePainter } from '../../viewer/paint-volume.ts'
import { SliceView } from '../../viewer/SliceView.tsx'
import { useAssessment } from '../assessment/assessment-store.ts'
import { lacksItsMask, maskOf, sweepOf, useCase, usToPatientOf } from '../case/case-store.ts'
import { activate } from '../correction/registrations.ts'
import review from '../Review.module.css'
import { navigation, useDisplay } from '../views/display-store.ts'
import classes from './Comparison.module.css'

const OVERLAY_OPACITY = 0.65

function Figures({ registration, estimate }: { registration: Registration; estimate: Estimate }): ReactNode {
  const [work, sweep, mask] = [useCase((open) => open.work), useCase(sweepOf), useCase(maskOf)]
  const { verdict, estimatedMm, lowerMm, upperMm, measuredMm, coverage, smallestJacobian } = useMemo(
    () => outcomeOf(judgeWork({ work, sweep, registration }, estimate, mask), registration.usToMri),
    [work, sweep, registration, estimate, mask],
  )
  const { sign, title, colour } = VERDICT_LOOK[verdict]
  const caution = (origin: Registration['origin'], text: string): ReactNode =>
    descendsFrom(sweep, registration, origin) && <span className={review.caution}> · {text}</span>
  return (
    <>
      <p className={classes.verdict} style={{ background: colour }}>
        <span aria-hidden>{sign}</span> {title}
      </p>
      <dl className={classes.figures}>
        <dt>Estimated</dt>
        <dd>
          {estimatedMm === null
            ? 'no evidence'
            : `${millimetres(estimatedMm)} (${intervalInWords([lowerMm!, upperMm!])})`}
          {caution('own-estimate', 'own correction: not independent')}
        </dd>
        <dt>Measured</dt>
        <dd>
          {measuredMm === null ? 'no landmarks' : millimetres(measuredMm)}
          {caution('landmark-fit', 'fitted to them: not independent')}
        </dd>
        <dt>Evidence</dt>
        <dd>{percent(coverage)}</dd>
        <dt>Folding</dt>
        <dd className={smallestJacobian > 0 ? undefined : review.caution}>
          {smallestJacobian > 0 ? 'none' : 'folds or mirrors'} (Jacobian from {smallestJacobian.toFixed(2)})
        </dd>
      </dl>
    </>
  )
}

interface Props {
  readonly registration: Registration
  readonly axes: PlaneAxes
  /** Whether an estimate may still come. */
  readonly waiting: boolean
  readonly onChosen: () => void
}

export function ComparedRegistration({ registration, axes, waiting, onChosen }: Props): ReactNode {
  const { id, name, usToMri } = registration
  const estimate = useAssessment(({ estimates }) => estimates.get(usToMri))
  const mri = useCase(({ images }) => images.mri)
  const toleranceMm = useCase(({ work }) => work.toleranceMm)
  const isActive = useCase((open) => sweepOf(open).activeRegistrationId === id)
  const maskUnread = useCase(lacksItsMask)
  const toPatient = useCase(usToPatientOf)
  const windowLevel = useDisplay(({ windowLevels }) => windowLevels.mri)
  const toVolume = useMemo(() => pointMapper(usToMri), [usToMri])
  const anatomy = useVolumePainter({ volume: mri, windowLevel, toVolume, clearZero: true })
  const painters = useMemo(
    () =>
      estimate && {
        overlay: mapPainter(estimate.map, 'errorMm', ERROR_SCALE, OVERLAY_OPACITY),
        contour: errorContourPainter(estimate.map, toleranceMm),
      },
    [estimate, toleranceMm],
  )
  const choose = (): void => {
    activate(id)
    onChosen()
  }
  return (
    <section className={classes.card} aria-label={name}>
      <div className={classes.picture}>
        <SliceView title={name} {...{ axes, navigation, toPatient }}>
          <Layer name="mri" paint={anatomy} />
          {painters && <Layer name="overlay" paint={painters.overlay} />}
          {painters && <Layer name="contour" paint={painters.contour} />}
        </SliceView>
      </div>
      {estimate && !maskUnread ? (
        <Figures {...{ registration, estimate }} />
      ) : (
        <Text c="dimmed" p="sm">
          {maskUnread ? 'No verdict: the mask cannot be read' : waiting ? 'Assessing…' : 'Not assessed'}
        </Text>
      )}
      <Button size="xs" variant="default" m={10} mt="auto" disabled={isActive} onClick={choose}>
        {isActive ? 'Under review' : 'Review this one'}
      </Button>
    </section>
  )
}
