import { vectorAt } from '../../../core/geometry/vec3.ts'
import { InputError } from '../../../core/job/input-error.ts'
import type { LandmarkPair } from '../../../core/landmarks/landmarks.ts'
import { isNumber, quoted } from '../numbers.ts'
import type { PointList } from './point-list.ts'

/** A quoted label, a comment, a delimiter or a word. */
const TOKEN = /"[^"]*"?|[%#].*|[;=]|[^\s;="%#]+/g
/** A weight, a structure id and a patient id may follow the coordinates. */
const EXTRA_NUMBERS = 3

/** MNI tag points, which are always RAS. */
export function parseTag(text: string): PointList {
  const tokens = text
    .split(/\r\n?|\n/)
    .flatMap((line, index) =>
      (line.match(TOKEN) ?? []).filter((word) => !/^[%#]/.test(word)).map((word) => ({ word, line: index + 1 })),
    )
  const opening = tokens.slice(0, 10).map(({ word }) => word)
  const volumes = Number(/^MNI Tag Point File Volumes = ([12]) ; Points =$/i.exec(opening.join(' '))?.[1])
  if (!volumes)
    throw new InputError(
      'This is not a tag file: it must begin "MNI Tag Point File", "Volumes = 1;" or 2, and "Points =".',
    )
  const end = tokens.findIndex(({ word }, at) => at >= opening.length && word === ';')
  if (end < 0) throw new InputError('The file is truncated: no semicolon ends its points. Copy or export it again.')
  const stray = tokens.slice(end).find(({ word }) => word !== ';')
  if (stray)
    throw new InputError(`Line ${stray.line} goes on after the semicolon that ends the points. Keep only a last one.`)

  const lines = new Map<number, string[]>()
  for (const { word, line } of tokens.slice(opening.length, end)) lines.getOrInsert(line, []).push(word)
  const rows = Array.from(lines, ([line, words]) => parseRow(words, 3 * volumes, line))
  return {
    points: rows.map(({ numbers }) => vectorAt(numbers, 0)),
    points2: volumes === 2 ? rows.map(({ numbers }) => vectorAt(numbers, 1)) : undefined,
    labels: rows.map(({ label }) => label),
  }
}

function parseRow(words: string[], coordinates: number, line: number): { numbers: number[]; label: string } {
  const firstText = words.findIndex((word) => !isNumber(word))
  const count = firstText < 0 ? words.length : firstText
  const labelAt = count >= coordinates + EXTRA_NUMBERS ? coordinates + EXTRA_NUMBERS : coordinates
  if (count < coordinates || words.length > labelAt + 1)
    throw new InputError(
      `Line ${line} should hold ${coordinates} coordinates and at most a weight, two ids and a quoted label, ` +
        `but reads ${quoted(words.join(' '))}.`,
    )
  return { numbers: words.slice(0, coordinates).map(Number), label: (words[labelAt] ?? '').replaceAll('"', '') }
}

export function formatTag(pairs: readonly LandmarkPair[], comment: string): string {
  const rows = pairs.map(({ mri, us, label }) => {
    const coordinates = [...mri, ...us].map((coordinate) => coordinate.toFixed(6))
    // The format has no way to escape a quotation mark or a line break.
    return `\n ${coordinates.join(' ')} "${label.replaceAll('"', "'").replace(/[\r\n]+/g, ' ')}"`
  })
  const comments = [comment, 'The MRI point, then the ultrasound point, in RAS millimetres.'].filter(Boolean)
  return `MNI Tag Point File\nVolumes = 2;\n${comments.map((line) => `% ${line}\n`).join('')}\nPoints =${rows.join('')};\n`
}
