import {
  EVIDENCE_WORDS,
  type Assessment,
  type ErrorMap,
  type RegionError,
} from '../../../core/assessment/assessment.ts'
import { estimateAt, evidenceAt } from '../../../core/assessment/estimate-at.ts'
import type { RegionOfInterest } from '../../../core/assessment/region.ts'
import type { Content } from '../../../core/display/markup.ts'
import { intervalInWords, millimetres, rasInWords } from '../../../core/display/words.ts'
import { invertTransform, pointMapper, type Transform } from '../../../core/geometry/transform.ts'
import type { Vec3 } from '../../../core/geometry/vec3.ts'
import { worstPlaces } from '../../../core/viewing/worst-places.ts'
import { table } from '../page.ts'
import type { DirectionWords } from './tables.ts'

/** A place that the report lists, and may picture. */
export interface Site {
  readonly title: string
  readonly usRas: Vec3
  readonly error: string
  readonly interval: string
  /** Its direction, its volume, or why it has no number. */
  readonly remark: string
  readonly pictured: boolean
}

const PICTURED_TARGETS = 8
const PICTURED_REGIONS = 2
const WORST_PLACES = 3

function pointSite(title: string, usRas: Vec3, pictured: boolean, map: ErrorMap, direction: DirectionWords): Site {
  const { errorMm, intervalMm, vectorMm } = estimateAt(map, usRas)
  const place = { title, usRas, pictured }
  return errorMm !== null && intervalMm
    ? {
        ...place,
        error: millimetres(errorMm),
        interval: intervalInWords(intervalMm),
        remark: vectorMm ? direction(vectorMm) : '',
      }
    : { ...place, error: 'no evidence', interval: '', remark: EVIDENCE_WORDS[evidenceAt(map, usRas)] }
}

function regionSite(
  title: string,
  { centreRas, volumeCm3, meanErrorMm, boundsMm }: RegionError,
  pictured: boolean,
): Site {
  const remark = `the mean over ${volumeCm3.toFixed(1)} cm³`
  return {
    title,
    usRas: centreRas,
    error: millimetres(meanErrorMm),
    interval: intervalInWords(boundsMm),
    remark,
    pictured,
  }
}

/** The targets, the region that the verdict is about, its parts beyond the tolerance, and the sweep's worst places. */
export function sitesOf(
  { estimate: { map }, judgement: { partsBeyond, overall } }: Assessment,
  { usToMri, region, sweepCentre }: { usToMri: Transform; region: RegionOfInterest; sweepCentre: Vec3 },
  direction: DirectionWords,
): Site[] {
  const { targets = [], mask } = region
  const mriToUs = pointMapper(invertTransform(usToMri))
  const whole = mask ? 'The mask' : targets.length === 0 && 'The sweep'
  const sites = [
    ...targets.map(({ label, ras }, n) =>
      pointSite(`Target ${label || n + 1}`, mriToUs(ras), n < PICTURED_TARGETS, map, direction),
    ),
    ...(whole && overall ? [regionSite(whole, overall, mask !== undefined || partsBeyond.length === 0)] : []),
    ...partsBeyond.map((part, n) => regionSite(`Part ${n + 1} over tolerance`, part, n < PICTURED_REGIONS)),
    ...worstPlaces(map, WORST_PLACES).map((ras, n) => pointSite(`Worst place ${n + 1}`, ras, n === 0, map, direction)),
  ]
  return sites.length > 0 ? sites : [pointSite('The centre of the sweep', sweepCentre, true, map, direction)]
}

export function captionOf({ error, interval, remark }: Site): string {
  return `Error: ${error}${interval && ` (${interval})`}${remark && `; ${remark}`}.`
}

export function siteTable(sites: readonly Site[], usToMri: Transform): Content {
  const inMri = pointMapper(usToMri)
  return table(sites, [
    { heading: 'Place', cell: ({ title }) => title },
    { heading: 'RAS, mm', cell: ({ usRas }) => rasInWords(inMri(usRas)), numeric: true },
    { heading: 'Error', cell: ({ error }) => error, numeric: true },
    { heading: '90% interval', cell: ({ interval }) => interval, numeric: true },
    { heading: 'Remark', cell: ({ remark }) => remark },
  ])
}
