import { Evidence, type ErrorMap } from '../assessment/assessment.ts'
import { blankMap, type SCALAR_LAYERS } from '../assessment/error-map.ts'
import { intervalMm, uncertaintyMm } from '../evaluation/calibration.ts'
import { applyToPoint, chain, invertAffine } from '../geometry/affine.ts'
import { voxelOfIndex } from '../geometry/grid.ts'
import type { ErrorCard } from './error-card.ts'
import type { SweepPredictions } from './predict.ts'

type Numbers = Readonly<Record<(typeof SCALAR_LAYERS)[number], number>>
type Limits = Pick<ErrorCard, 'calibration' | 'rangeMm'>

/** The search takes over gradually, within this distance beyond the network's range, so that the map has no step. */
export const HANDOVER_MM = 2

function calibrated({ calibration }: Limits, errorMm: number, spreadMm: number): Numbers {
  const [lowerMm, upperMm] = intervalMm(calibration, errorMm, spreadMm)
  return { errorMm, lowerMm, upperMm, uncertaintyMm: uncertaintyMm(calibration, spreadMm) }
}

/**
 * How much of the answer is the global search's. A network cannot see an error beyond its range and may call it small,
 * so the search answers there, and wherever else it shows the error to be above the network's interval.
 */
function searchShare({ rangeMm }: Limits, network: Numbers, searchMm: number, searchLowerMm: number): number {
  return searchLowerMm > network.upperMm ? 1 : Math.max(0, Math.min(1, (searchMm - rangeMm) / HANDOVER_MM))
}

/** The network's numbers wherever the search found evidence. `handedOver` is the share of that where the search answers. */
export function networkMap(
  sweep: SweepPredictions,
  search: ErrorMap,
  limits: Limits,
): { map: ErrorMap; handedOver: number } {
  const map = blankMap(search, search.evidence.slice(), false)
  const voxelToCell = chain(search.voxelToRas, invertAffine(sweep.grid.voxelToRas))
  const prediction = new Float32Array(2)
  let [answered, handedOver] = [0, 0]
  for (let at = 0; at < map.evidence.length; at++) {
    if (map.evidence[at] !== Evidence.supported) continue
    if (!sweep.cells.interpolate(sweep.predictions, applyToPoint(voxelToCell, voxelOfIndex(map, at)), prediction)) {
      map.evidence[at] = Evidence.noSignal
      continue
    }
    const own = calibrated(limits, prediction[0], prediction[1])
    const share = searchShare(limits, own, search.errorMm[at], search.lowerMm[at])
    const blend = (network: number, searched: number): number => network + share * (searched - network)
    map.errorMm[at] = blend(own.errorMm, search.errorMm[at])
    map.lowerMm[at] = blend(own.lowerMm, search.lowerMm[at])
    map.upperMm[at] = blend(own.upperMm, search.upperMm[at])
    map.uncertaintyMm[at] = blend(own.uncertaintyMm, search.uncertaintyMm[at])
    answered++
    if (share > 0) handedOver++
  }
  return { map, handedOver: handedOver / Math.max(1, answered) }
}
