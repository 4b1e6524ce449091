import { InvalidArgumentError, Option, type Command } from 'commander'
import { STAGES } from '../../core/cases/choices.ts'
import { PROTOCOLS, SAMPLINGS, SPLIT_SCHEMES } from '../../core/curation/choices.ts'
import type { Exclusion } from '../../core/curation/dataset.ts'
import type { CurationSettings } from '../../core/curation/settings.ts'
import { InputError } from '../../core/job/input-error.ts'
import type { CurateOptions } from '../../engine/curation/curate-dataset.ts'
import { positiveNumber, repeated, wholeNumber } from '../option-parsers.ts'

type Options = Omit<CurateOptions, 'settings'> & Partial<CurationSettings> & { out: string; json?: boolean }

export default function declareCurate(program: Command): void {
  program
    .command('curate')
    .description('make a training set of MRI and ultrasound patches with known error')
    .argument('<cases>', 'a RESECT, EASY-RESECT or BITE folder, or a CSV manifest')
    .requiredOption('--out <folder>', 'the data set; an earlier run there is resumed, with its settings')
    .option('--seed <n>', 'decides the deformations, patches and splits (default: 0)', wholeNumber)
    .option('--protocols <list>', `any of ${PROTOCOLS.join(', ')} (default: bspline)`, listOf(PROTOCOLS))
    .option('--deformations <n>', 'for each case and protocol (default: 10)', wholeNumber)
    .option('--max-control-points <n>', 'of a B-spline, along the longest side (default: 20)', wholeNumber)
    .option('--max-displacement-mm <mm>', 'of a control point, along each axis (default: 30)', positiveNumber)
    .option('--allow-folding', 'do not scale B-splines down until tissue could undergo them')
    .option('--max-shift-mm <mm>', 'for pure shifts (default: 6)', positiveNumber)
    .option('--samplings <list>', `any of ${SAMPLINGS.join(', ')} (default: landmarks)`, listOf(SAMPLINGS))
    .option('--max-offset-voxels <n>', 'of a shifted patch from its landmark (default: 10)', wholeNumber)
    .option('--sweep-patches <n>', 'anywhere in the sweep, for each deformation (default: 16)', wholeNumber)
    .option('--spacing-mm <mm>', 'of the voxels (default: 0.5)', positiveNumber)
    .option('--patch-voxels <n>', 'along each side, an odd number (default: 33)', wholeNumber)
    .option('--stages <list>', 'sweeps from before, during or after resection (default: before)', listOf(STAGES))
    .option('--contrast <name>', 'the MRI to use where a case has it (default: FLAIR, then T1)')
    .addOption(new Option('--split <scheme>', 'by patient (default: 60/20/20)').choices(SPLIT_SCHEMES))
    .option(
      '--exclude <case[#landmark]=reason>',
      'leave out a case or a landmark; may be repeated',
      repeated(exclusion),
    )
    .option('--include <case[#landmark]>', 'lift an earlier exclusion; may be repeated', repeated(target))
    .option('--shard <i/n>', 'do part i of n, counting from 1; the last to finish completes the data set', shard)
    .option('--replace', 'allow other settings than those of the earlier run')
    .option('--json', 'print the result as JSON')
    .action(async (cases: string, { out, json, exclude, include, shard, replace, ...settings }: Options) => {
      const [{ runJob }, { curateDataset }, { curationAsJson, curationAsText }] = await Promise.all([
        import('../run-job.ts'),
        import('../../engine/curation/curate-dataset.ts'),
        import('../curation-report.ts'),
      ])
      const run = await runJob((job) => curateDataset(cases, out, { settings, exclude, include, shard, replace }, job))
      if (run.dataset?.cases.length === 0)
        throw new InputError(
          [`${cases}: No case could be curated.`, ...run.skipped.map(({ id, reason }) => `  ${id}: ${reason}`)].join(
            '\n',
          ),
        )
      console.log(json ? JSON.stringify(curationAsJson(run)) : curationAsText(run, out))
    })
}

function listOf(choices: readonly string[]): (text: string) => string[] {
  return (text) => {
    const items = text.split(',').map((item) => item.trim())
    if (!items.every((item) => choices.includes(item)))
      throw new InvalidArgumentError(`Choose from ${choices.join(', ')}, with commas between several.`)
    return choices.filter((choice) => items.includes(choice))
  }
}

function target(text: string): Omit<Exclusion, 'reason'> {
  const [, id, landmark] = /^(.*?)(?:#([1-9]\d*))?$/s.exec(text.trim())!
  return { case: id, landmark: landmark ? Number(landmark) : null }
}

function exclusion(text: string): Exclusion {
  const [, what, reason] = /^([^=]+)=\s*(\S.*)$/s.exec(text) ?? []
  if (!reason) throw new InvalidArgumentError('Give a reason, as in "Case2=motion artefact" or "Case2#5=on a vessel".')
  return { ...target(what), reason: reason.trim() }
}

function shard(text: string): NonNullable<CurateOptions['shard']> {
  const [index, count] = /^(\d+)\/(\d+)$/.exec(text)?.slice(1).map(Number) ?? [0, 0]
  if (index < 1 || index > count) throw new InvalidArgumentError('It must be i/n with i from 1 to n, such as 2/8.')
  return { index, count }
}
