import { CURATION_LABELS, SPLITS } from '../core/curation/choices.ts'
import {
  distributionOf,
  patchErrorsMm,
  SUMMARY_COLUMNS,
  summariseCase,
  TRUTH_CAVEAT,
  type CaseSummary,
} from '../core/curation/summary.ts'
import { binCounts } from '../core/display/plots/histogram-plot.ts'
import { groups } from '../core/numeric/groups.ts'
import type { CurationRun } from '../engine/curation/curate-dataset.ts'

const BAR_WIDTH = 40
const MOST_BINS = 12

export function curationAsJson({ recipe, cases, skipped, resumed, dataset }: CurationRun): object {
  const errorsMm = recipe.settings.protocols.map((protocol) => [
    protocol,
    distributionOf(patchErrorsMm(cases, protocol)),
  ])
  return {
    cases: cases.map(summariseCase),
    skipped,
    samples: patchErrorsMm(cases).length,
    complete: dataset !== null,
    resumed,
    folds: dataset?.folds ?? null,
    errorsMm: Object.fromEntries(errorsMm),
    settings: recipe.settings,
  }
}

export function curationAsText({ recipe, cases, skipped, resumed, dataset }: CurationRun, folder: string): string {
  const summaries = cases.map(summariseCase)
  const total = `${patchErrorsMm(cases).length} patch pairs from ${cases.length} ${cases.length === 1 ? 'case' : 'cases'}`
  const blocks = [
    caseTable(summaries),
    summaries.flatMap(({ id, notes }) => notes.map((note) => `${id}: ${note}`)),
    groups(skipped, ({ reason }) => reason).map(
      (alike) => `Skipped ${alike.map(({ id }) => id).join(', ')}: ${alike[0].reason}`,
    ),
    ...recipe.settings.protocols.map((protocol) =>
      histogram(CURATION_LABELS[protocol], patchErrorsMm(cases, protocol)),
    ),
    (dataset?.folds ?? []).map(
      (fold) =>
        `Split ${fold.name}: ${SPLITS.map((split) => `${split} ${fold[split].join(', ') || 'none'}`).join('; ')}`,
    ),
    [
      `${total} are in ${folder} (seed ${recipe.settings.seed}${resumed > 0 ? `; ${resumed} kept from an earlier run` : ''}).`,
      ...(dataset ? [] : ['Other shards are still to finish. The last one lists and splits the whole data set.']),
    ],
  ]
  return blocks.flatMap((lines) => (lines.length > 0 ? lines.join('\n') : [])).join('\n\n')
}

function caseTable(summaries: readonly CaseSummary[]): string[] {
  if (summaries.length === 0) return []
  const rows = [
    Object.keys(SUMMARY_COLUMNS),
    ...summaries.map((summary) => Object.values(SUMMARY_COLUMNS).map((cell) => cell(summary) ?? '-')),
  ]
  const widths = rows[0].map((_, column) => Math.max(...rows.map((row) => row[column].length)))
  return [
    ...rows.map((row) =>
      row.map((cell, column) => cell[column < 2 ? 'padEnd' : 'padStart'](widths[column])).join('  '),
    ),
    TRUTH_CAVEAT,
  ]
}

function histogram(title: string, errorsMm: number[]): string[] {
  const distribution = distributionOf(errorsMm)
  if (!distribution) return []
  const { meanMm, maxMm, percentilesMm } = distribution
  const [low, , median, , high] = percentilesMm.map((value) => value.toFixed(2))
  const widthMm = Math.max(1, Math.ceil(maxMm / MOST_BINS))
  const bins = Math.max(1, Math.ceil(maxMm / widthMm))
  const counts = binCounts(errorsMm, [0, bins * widthMm], bins)
  const bar = (count: number): string => '█'.repeat(Math.ceil((BAR_WIDTH * count) / Math.max(...counts)))
  return [
    `${title}: patch error has mean ${meanMm.toFixed(2)} mm and median ${median} mm; 90% lies from ${low} to ${high} mm`,
    ...counts.map(
      (count, bin) => `${`${bin * widthMm} to ${(bin + 1) * widthMm}`.padStart(10)} mm ${bar(count)} ${count}`,
    ),
  ]
}
