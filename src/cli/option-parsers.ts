import { InvalidArgumentError } from 'commander'

export function positiveNumber(text: string): number {
  const value = Number(text)
  if (!(value > 0 && Number.isFinite(value)))
    throw new InvalidArgumentError('It must be a number above zero, such as 2.5.')
  return value
}

export function wholeNumber(text: string): number {
  if (!/^\d{1,15}$/.test(text)) throw new InvalidArgumentError('It must be a whole number, zero or more.')
  return Number(text)
}

export function nonNegativeNumber(text: string): number {
  return Number.parseFloat(text) === 0 ? 0 : positiveNumber(text)
}

export function repeated<T>(parse: (text: string) => T): (text: string, earlier?: T[]) => T[] {
  return (text, earlier = []) => [...earlier, parse(text)]
}

export function countingNumber(text: string): number {
  if (!/^0*[1-9]\d{0,14}$/.test(text)) throw new InvalidArgumentError('It must be a whole number, one or more.')
  return Number(text)
}
