import { Text } from '@mantine/core'
import type { ReactNode } from 'react'
import { EVIDENCE_WORDS } from '../../../core/assessment/assessment.ts'
import { estimateAt, evidenceAt } from '../../../core/assessment/estimate-at.ts'
import {
  directionInWords,
  intervalInWords,
  millimetres,
  uncertaintyPartsInWords,
  rasInWords,
} from '../../../core/display/words.ts'
import { applyToVector } from '../../../core/geometry/affine.ts'
import { nearestIndex } from '../../../core/geometry/grid.ts'
import { pointMapper } from '../../../core/geometry/transform.ts'
import type { Vec3 } from '../../../core/geometry/vec3.ts'
import type { Volume } from '../../../core/geometry/volume.ts'
import { ColourLegend } from '../../viewer/ColourLegend.tsx'
import { useCase, usToPatientOf } from '../case/case-store.ts'
import { useShownEstimate, useShownUsToMri } from '../correction/preview-store.ts'
import { navigation, OVERLAYS, useDisplay } from './display-store.ts'
import { scaleOf } from './use-painters.ts'
import classes from './views.module.css'

function valueAt(volume: Volume, ras: Vec3): string {
  const value = volume.voxels[nearestIndex(volume, ras) ?? -1]
  return Number.isFinite(value) ? `${Number(value.toPrecision(4))}` : '–'
}

function ErrorAt({ ras }: { ras: Vec3 }): ReactNode {
  const estimate = useShownEstimate()
  const toPatient = useCase(usToPatientOf)
  const patches = useDisplay((display) => display.patches)
  const showsUncertainty = useDisplay((display) => display.overlay === 'uncertaintyMm')
  if (!estimate) return 'Not assessed'
  const { errorMm, intervalMm, uncertaintyMm, uncertaintyPartsMm, vectorMm } = estimateAt(estimate.map, ras)
  if (errorMm === null) return `No estimate: ${EVIDENCE_WORDS[evidenceAt(estimate.map, ras)]}`
  const patchMm = patches ? estimate.patches.errorMm[nearestIndex(estimate.patches, ras) ?? -1] : NaN
  return (
    <>
      <b>Error {millimetres(errorMm)}</b> ± {uncertaintyMm!.toFixed(1)} ({intervalInWords(intervalMm!)})
      {Number.isFinite(patchMm) && ` · patch ${millimetres(patchMm)}`}
      {showsUncertainty && uncertaintyPartsMm
        ? ` · ${uncertaintyPartsInWords(uncertaintyPartsMm)}`
        : vectorMm && ` · ${directionInWords(applyToVector(toPatient, vectorMm))}`}
    </>
  )
}

function Values(): ReactNode {
  const ras = navigation(({ hover, cursor }) => hover ?? cursor)
  const { mri, us } = useCase(({ images }) => images)
  const inMri = pointMapper(useShownUsToMri())(ras)
  return (
    <section className={classes.values} aria-label="At the cursor">
      <Text size="sm" lh={1.35} truncate className={classes.error}>
        <ErrorAt ras={ras} />
      </Text>
      <Text size="xs" lh={1.35} c="dimmed" truncate>
        RAS {rasInWords(ras)} · MRI {valueAt(mri, inMri)} · ultrasound {valueAt(us, ras)}
      </Text>
    </section>
  )
}

/** Under the views: the values at the pointer or else the cursor, and the legend. */
export function Readout(): ReactNode {
  const overlay = useDisplay((display) => display.overlay)
  const contour = useDisplay((display) => display.contour)
  const assessed = useShownEstimate() !== undefined
  const toleranceMm = useCase(({ work }) => work.toleranceMm)
  return (
    <div className={classes.strip}>
      <Values />
      <div className={classes.legend}>
        {assessed && contour && (overlay === 'none' || overlay === 'uncertaintyMm') && (
          <Text size="xs">― Error of {toleranceMm} mm</Text>
        )}
        {assessed && overlay !== 'none' && (
          <ColourLegend
            title={OVERLAYS[overlay]}
            scale={scaleOf(overlay)}
            markMm={overlay === 'uncertaintyMm' ? undefined : toleranceMm}
          />
        )}
      </div>
    </div>
  )
}
