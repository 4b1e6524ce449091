import type { Assessment, Judgement } from '../../core/assessment/assessment.ts'
import { methodInWords } from '../../core/assessment/method.ts'
import type { RegionOfInterest } from '../../core/assessment/region.ts'
import type { Review, Stage } from '../../core/work/case-work.ts'
import type { LoadedCase } from '../../core/cases/loaded-case.ts'
import { rigidPart } from '../../core/correction/corrections.ts'
import { html, type Content } from '../../core/display/markup.ts'
import { CAUSE_WORDS, LATER_STAGE_WARNING, STAGE_WORDS, VERDICT_LOOK } from '../../core/display/verdict-look.ts'
import { directionInWords, intervalInWords, millimetres, percent, timeInWords } from '../../core/display/words.ts'
import { applyToVector } from '../../core/geometry/affine.ts'
import { gridCorners } from '../../core/geometry/grid.ts'
import { sweepShape } from '../../core/viewing/sweep-shape.ts'
import { PICTURE_STYLE, sitePicturer } from './assessment/pictures.ts'
import { hashSources, provenanceSection, withoutPaths, type OtherSources } from './assessment/provenance.ts'
import { signOffSection } from './assessment/sign-off.ts'
import { sitesOf, siteTable } from './assessment/sites.ts'
import { landmarkSection, sweepSection, type DirectionWords } from './assessment/tables.ts'
import { facts, htmlPage, list, paragraph, section } from './page.ts'

export interface ReportOptions extends OtherSources {
  /** Adds the case's name and the files' paths, either of which may identify the patient. */
  readonly includeIdentifiers?: boolean
  readonly caseName?: string
  readonly region?: RegionOfInterest
  readonly stage?: Stage
  readonly registrationName?: string
  readonly reviews?: readonly Review[]
  /** The fingerprint that a review of this very assessment carries. */
  readonly basis?: string
}

const STYLE = html`<style>
.verdict { margin: 1.2em 0; border: 2px solid var(--verdict); border-radius: 6px; break-inside: avoid; }
.verdict h2 { margin: 0; padding: 0.4em 0.7em; border: 0; background: var(--verdict); color: #fff; font-size: 1.6em; }
.verdict > div { padding: 0.4em 1.1em; }
.figures { display: flex; flex-wrap: wrap; gap: 0 3em; margin: 0.4em 0; }
.figures b { display: block; color: #1b1f24; font-size: 1.45em; }
.form { display: flex; gap: 2em; margin-top: 2.5em; break-inside: avoid; }
.blank { flex: 1; border-top: 1px solid; color: #57606a; font-size: 0.85em; }
</style>`

function verdictBox(judgement: Judgement, shown: (message: string) => string): Content {
  const { verdict, cause, overall, coverage, toleranceMm, reasons, nextStep } = judgement
  const { sign, title, colour } = VERDICT_LOOK[verdict]
  const figures = [
    ['Mean error', overall ? millimetres(overall.meanErrorMm) : 'no evidence'],
    ...(overall ? [['Its bounds', intervalInWords(overall.boundsMm)]] : []),
    ['Tolerance', `${toleranceMm} mm`],
    ['Covered by evidence', percent(coverage)],
  ]
  return html`<section class="verdict" style="--verdict: ${colour}">
<h2><span aria-hidden="true">${sign}</span> ${title}${cause && `: ${CAUSE_WORDS[cause]}`}</h2>
<div><div class="figures muted">${figures.map(([name, value]) => html`<span>${name}<b>${value}</b></span>`)}</div>
${list(reasons.map(shown))}<p><b>Next:</b> ${shown(nextStep)}</p></div></section>`
}

/** The whole of `report.html`. */
export async function renderAssessmentReport(
  loaded: LoadedCase,
  assessment: Assessment,
  options: ReportOptions = {},
): Promise<string> {
  const { estimate, judgement } = assessment
  const { includeIdentifiers = false, stage, reviews = [] } = options
  const sources = await hashSources(loaded.files, options)
  const shown = (message: string): string => (includeIdentifiers ? message : withoutPaths(message, sources))
  const { usToMri } = loaded
  const shape = sweepShape(loaded.us)
  const usToPatient = rigidPart(usToMri, gridCorners(loaded.us))
  const direction: DirectionWords = (vectorMm) => directionInWords(applyToVector(usToPatient, vectorMm))
  const sites = sitesOf(assessment, { usToMri, region: options.region ?? {}, sweepCentre: shape.centre }, direction)
  const figures = sites
    .filter(({ pictured }) => pictured)
    .map(sitePicturer(loaded, estimate.map, shape.points, usToPatient))
  const warnings = [...loaded.warnings, ...estimate.warnings]
  if (stage && stage !== 'before') warnings.unshift(LATER_STAGE_WARNING)
  const subject = [
    includeIdentifiers && options.caseName,
    stage && STAGE_WORDS[stage],
    `Registration: ${options.registrationName ?? (loaded.files.transform ? 'from a transform file' : 'as acquired')}`,
    timeInWords(new Date().toISOString()),
  ]
  return htmlPage({
    title: `Registration error report${loaded.synthetic ? ': synthetic case' : ''}`,
    subtitle: subject.filter(Boolean).join(' · '),
    head: [STYLE, PICTURE_STYLE],
    body: [
      loaded.synthetic &&
        html`<p class="notice"><b>Synthetic case.</b> These images were generated, and show no patient.</p>`,
      verdictBox(judgement, shown),
      warnings.length > 0 && section('Warnings', list([...new Set(warnings.map(shown))])),
      section('Where and how far', siteTable(sites, usToMri), figures),
      sweepSection(estimate.map, judgement.toleranceMm),
      landmarkSection(judgement, direction),
      section(
        'Method and known accuracy',
        methodInWords(estimate.estimator).map((text) => paragraph(text)),
        facts([
          [
            'Pictures',
            'Radiological convention: the patient’s right is on the left. Positions are RAS millimetres in the MRI.',
          ],
        ]),
      ),
      provenanceSection(loaded, estimate, sources, includeIdentifiers),
      signOffSection(reviews, options.basis, judgement.verdict),
    ],
  })
}
