import type { Assessment, RegionError } from '../../../core/assessment/assessment.ts'
import type { Frame } from '../../../core/display/sweep-frame.ts'
import { intervalInWords, millimetres } from '../../../core/display/words.ts'
import { applyToPoint, invertAffine } from '../../../core/geometry/affine.ts'
import type { Site } from './pictures.ts'

const PICTURED_REGIONS = 3

function regionSite(title: string, { centreRas, volumeCm3, meanErrorMm, boundsMm }: RegionError): Site {
  const caption = `Mean error ${millimetres(meanErrorMm)} (${intervalInWords(boundsMm)}) over ${volumeCm3.toFixed(1)} cm³.`
  return { title, usRas: centreRas, caption }
}

export function sitesOf({ judgement: { partsBeyond, overall } }: Assessment, frame: Frame): Site[] {
  if (partsBeyond.length > 0)
    return partsBeyond.slice(0, PICTURED_REGIONS).map((part, n) => regionSite(`Worst region ${n + 1}`, part))
  if (overall) return [regionSite('Centre of the region of interest', overall)]
  const usRas = applyToPoint(invertAffine(frame.usToFrame), frame.centre)
  return [{ title: 'Centre of the sweep', usRas, caption: 'The images give no evidence.' }]
}
