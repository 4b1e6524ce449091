import { InputError } from '../../../core/job/input-error.ts'
import { parseNumbers, quoted } from '../numbers.ts'
import type { ItkPart } from './itk-parts.ts'

/** ITK's text format. */
export function parseTfm(text: string): ItkPart[] {
  const parts: { -readonly [Key in keyof ItkPart]: ItkPart[Key] }[] = []
  for (const [index, line] of text
    .split(/\r\n?|\n/)
    .map((each) => each.trim())
    .entries()) {
    if (line === '' || line.startsWith('#')) continue
    const [opening, key] = /^(Transform|Parameters|FixedParameters)\s*:/i.exec(line) ?? []
    const field = key?.toLowerCase() === 'parameters' ? 'parameters' : 'fixed'
    const value = line.slice(opening?.length).trim()
    const part = parts.at(-1)
    if (key?.toLowerCase() === 'transform') parts.push({ type: value })
    else if (key && part && !part[field]) part[field] = parseNumbers(value, `Line ${index + 1}`)
    else
      throw new InputError(
        `Line ${index + 1}, ${quoted(line)}, is out of place. The file is truncated or damaged: export it again.`,
      )
  }
  // A composite that was cut between two parts still ends with the next one's comment.
  if (/#\s*T[a-z]*(\s+\d+)?$/.test(text.trimEnd().slice(-40)))
    throw new InputError('The file is truncated: its last transform is missing. Copy or export it again.')
  return parts
}
