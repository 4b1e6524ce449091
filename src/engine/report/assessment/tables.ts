import { mean } from 'simple-statistics'
import {
  Evidence,
  EVIDENCE_WORDS,
  type ErrorMap,
  type Judgement,
  type LandmarkComparison,
} from '../../../core/assessment/assessment.ts'
import type { Content } from '../../../core/display/markup.ts'
import { errorHistogram } from '../../../core/display/plots/error-histogram.ts'
import { scatterPlot } from '../../../core/display/plots/series-plots.ts'
import { intervalInWords, millimetres, percent } from '../../../core/display/words.ts'
import { voxelVolumeMm3 } from '../../../core/geometry/grid.ts'
import type { Vec3 } from '../../../core/geometry/vec3.ts'
import { paragraph, plotRow, section, table, type Column } from '../page.ts'

/** Puts an error vector of the ultrasound's frame into the patient's directions. */
export type DirectionWords = (vectorMm: Vec3) => string

export function sweepSection(map: ErrorMap, toleranceMm: number): Content {
  const kinds = Object.values(Evidence).filter((kind) => kind !== Evidence.outsideSweep)
  const counts = new Uint32Array(kinds.length + 1)
  for (let index = 0; index < map.evidence.length; index++) counts[map.evidence[index]]++
  const inSweep = map.evidence.length - counts[Evidence.outsideSweep]
  return section(
    'Over the whole sweep',
    plotRow(
      counts[Evidence.supported] > 0 && errorHistogram(map, toleranceMm),
      table(kinds, [
        { heading: 'Evidence', cell: (kind) => EVIDENCE_WORDS[kind] },
        {
          heading: 'Volume',
          cell: (kind) => `${((counts[kind] * voxelVolumeMm3(map)) / 1000).toFixed(1)} cm³`,
          numeric: true,
        },
        { heading: 'Share', cell: (kind) => percent(counts[kind] / (inSweep || 1)), numeric: true },
      ]),
    ),
  )
}

export function landmarkSection({ landmarks, toleranceMm }: Judgement, direction: DirectionWords): Content {
  if (landmarks.length === 0)
    return section(
      'Landmarks',
      paragraph('Not measured: no landmarks were given, so every figure here is an estimate.'),
    )
  const answered = landmarks.flatMap(({ label, measuredMm, estimate: { errorMm, intervalMm } }) =>
    errorMm !== null && intervalMm ? [{ label, measuredMm, errorMm, intervalMm }] : [],
  )
  const held = answered.filter(
    ({ measuredMm, intervalMm }) => measuredMm >= intervalMm[0] && measuredMm <= intervalMm[1],
  )
  const measured = landmarks.map(({ measuredMm }) => measuredMm)
  const columns: Column<LandmarkComparison>[] = [
    { heading: 'Landmark', cell: ({ label }) => label },
    { heading: 'Measured', cell: ({ measuredMm }) => millimetres(measuredMm), numeric: true },
    {
      heading: 'Estimated',
      cell: ({ estimate }) => (estimate.errorMm === null ? 'no evidence' : millimetres(estimate.errorMm)),
      numeric: true,
    },
    {
      heading: '90% interval',
      cell: ({ estimate }) => estimate.intervalMm && intervalInWords(estimate.intervalMm),
      numeric: true,
    },
    { heading: 'Measured direction', cell: ({ measuredVectorMm }) => direction(measuredVectorMm) },
  ]
  const series = {
    points: answered.map(({ measuredMm, errorMm }) => [measuredMm, errorMm] as const),
    intervals: answered.map(({ intervalMm }) => intervalMm),
    labels: answered.map(({ label }) => label),
  }
  return section(
    'Landmarks',
    paragraph(
      `Measured error: mean ${millimetres(mean(measured))}, largest ${millimetres(Math.max(...measured))}. `,
      `The images give an estimate at ${answered.length} of ${landmarks.length}`,
      answered.length > 0 && `, and its interval holds the measured error at ${held.length}`,
      '. Landmarks take no part in the estimate.',
    ),
    table(landmarks, columns),
    answered.length > 0 &&
      plotRow(
        scatterPlot([series], {
          title: 'Estimated against measured error, with 90% intervals',
          xLabel: 'Measured, mm',
          yLabel: 'Estimated, mm',
          diagonal: true,
          guides: [{ axis: 'x', at: toleranceMm, label: 'tolerance' }],
        }),
      ),
  )
}
