import { InputError } from '../job/input-error.ts'
import type { CaseFiles } from './case-files.ts'
import { CHOICE_LABELS } from './choices.ts'

export interface Choice {
  readonly value: string
  readonly label: string
}

/** Plain data, so that it can cross processes. Answer by loading `{ ...files, [field]: choice.value }`. */
export interface Question {
  /** `series` is asked only about a volume that is read outside a case. */
  readonly field: keyof CaseFiles | 'series'
  readonly prompt: string
  readonly choices: readonly Choice[]
}

/** A file can be read in several ways, and only the user knows which is right. */
export class QuestionError extends InputError {
  constructor(readonly question: Question) {
    const option = `--${question.field.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`)}`
    const answers = question.choices.map(({ value, label }) => `\n  ${option} ${value}  (${label})`)
    super(`${question.prompt} Add one of:${answers.join('')}`)
  }
}

export function choicesOf(values: readonly (keyof typeof CHOICE_LABELS)[]): Choice[] {
  return values.map((value) => ({ value, label: CHOICE_LABELS[value] }))
}
