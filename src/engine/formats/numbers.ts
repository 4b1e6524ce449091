import { InputError } from '../../core/job/input-error.ts'

const DECIMAL = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i

/** Stricter than `Number`, which takes blanks, hexadecimal and infinity. */
export const isNumber = (text: string): boolean => DECIMAL.test(text) && Number.isFinite(Number(text))

/** A piece of a file, made fit to show in a message. */
export const quoted = (text: string): string => JSON.stringify(text.length > 40 ? `${text.slice(0, 40)}…` : text)

/** `what` names the list in messages, as the start of a sentence. */
export function parseNumbers(text: string, what: string, count?: number): number[] {
  const numbers = Array.from(text.matchAll(/\S+/g), ([word]) => {
    if (!isNumber(word)) throw new InputError(`${what} holds ${quoted(word)}, which is not a number.`)
    return Number(word)
  })
  if (count !== undefined && numbers.length !== count)
    throw new InputError(
      `${what} should hold ${count} numbers but holds ${numbers.length}. It is incomplete or damaged.`,
    )
  return numbers
}

/** Undoes a decimal comma and a typeset minus. Millimetres in a head never reach a thousands separator. */
export const plainSpelling = (cell: string): string => cell.replace(',', '.').replace(/^[−–]/, '-')
