import manifest from '#package' with { type: 'json' }
import {
  Evidence,
  RESEARCH_NOTICE,
  type Assessment,
  type ErrorMap,
  type Judgement,
  type PointEstimate,
} from '../../core/assessment/assessment.ts'
import { estimateAt } from '../../core/assessment/estimate-at.ts'
import { rasOfIndex } from '../../core/geometry/grid.ts'
import type { Vec3 } from '../../core/geometry/vec3.ts'

/** The answer of `assess`, and the content of `assessment.json`. docs/command-line.md describes it. */
export interface AssessmentJson extends Judgement {
  readonly formatVersion: 1
  readonly shiftscopeVersion: string
  readonly notice: string
  readonly estimator: string
  readonly device: string
  readonly warnings: readonly string[]
  readonly points: readonly PointEstimate[]
  /** Each patch that lies in the sweep, at its centre. */
  readonly patches: readonly PointEstimate[]
}

export function assessmentJson(
  { estimate, judgement }: Assessment,
  inputWarnings: readonly string[],
  at: readonly Vec3[],
): AssessmentJson {
  return {
    formatVersion: 1,
    shiftscopeVersion: manifest.version,
    notice: RESEARCH_NOTICE,
    estimator: estimate.estimator,
    device: estimate.device,
    ...judgement,
    warnings: [...inputWarnings, ...estimate.warnings],
    points: at.map((ras) => estimateAt(estimate.map, ras)),
    patches: patchList(estimate.patches),
  }
}

function patchList(patches: ErrorMap): PointEstimate[] {
  return [...patches.evidence].flatMap((evidence, index) =>
    evidence === Evidence.outsideSweep ? [] : [estimateAt(patches, rasOfIndex(patches, index))],
  )
}
