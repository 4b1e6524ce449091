import { InvalidArgumentError, Option, type Command } from 'commander'
import { IQ_LAYOUTS, SIGNALS, WEIGHT_SAMPLES } from '../../core/speckle/choices.ts'
import type { Extent, Source } from '../../core/speckle/settings.ts'
import { nonNegativeNumber, wholeNumber } from '../option-parsers.ts'

export interface SourceOptions extends Omit<Source, 'path'> {
  readonly frame?: number
  readonly model?: string
  readonly weightSamples: number
  readonly json?: boolean
}

export function span(text: string): [number, number] {
  const [, from, to] = /^(\d{1,9}):(\d{1,9})$/.exec(text) ?? []
  if (!(Number(from) < Number(to)))
    throw new InvalidArgumentError('It must be FROM:TO, counting from 0 and leaving out TO, such as 400:656.')
  return [Number(from), Number(to)]
}

export function extent(text: string): Extent {
  const [, samples, lines] = /^([1-9]\d{0,8})[x×,]([1-9]\d{0,8})$/i.exec(text) ?? []
  if (!samples) throw new InvalidArgumentError('It must be SAMPLESxLINES, such as 128x32.')
  return { samples: Number(samples), lines: Number(lines) }
}

export function within(parse: (text: string) => number, least: number, most: number): (text: string) => number {
  return (text) => {
    const value = parse(text)
    if (value < least || value > most) throw new InvalidArgumentError(`It must be from ${least} to ${most}.`)
    return value
  }
}

export function addSourceOptions(command: Command): Command {
  const signal = new Option(
    '--signal <type>',
    'what the file holds, which cannot be told from its values; bmode is refused',
  )
  return command
    .argument('<file>', 'MetaImage, NRRD, NIfTI, .npy or CSV')
    .addOption(signal.choices(Object.keys(SIGNALS)).makeOptionMandatory())
    .option('--linear', 'state that values that look like B-mode, or RF with an offset, are linear')
    .option('--axes <names>', 'the axes in the file’s order, from samples, lines, frames and iq, such as lines,samples')
    .addOption(
      new Option('--iq-layout <what>', 'what alternates between I and Q, if the file does not say').choices(IQ_LAYOUTS),
    )
    .option(
      '--high-pass <share>',
      'for RF, as a share of the sampling rate; 0 for none (default: if needed)',
      within(nonNegativeNumber, 0, 0.5),
    )
    .option('--frame <n>', 'only this frame, counting from 0', wholeNumber)
    .option('--weight-samples <n>', 'draws of the network’s weights', within(wholeNumber, 2, 1000), WEIGHT_SAMPLES)
    .option('--model <file>', 'a model that "train --recipe speckle" wrote')
    .option('--json', 'print JSON and nothing else')
}
