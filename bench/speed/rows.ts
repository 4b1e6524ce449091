import type { Measured } from './measure.ts'

export const SIZES = ['small', 'full', 'ten'] as const
export type Size = (typeof SIZES)[number]

export interface Row {
  readonly topic: string
  readonly work: string
  readonly goal?: string
  /** Takes minutes, so it runs only when asked for. */
  readonly slow?: boolean
}

/** One feature through one interface, at each size. */
export interface Feature extends Row {
  readonly through: 'Command' | 'API' | 'Window' | 'OpenIGTLink'
  /** Where the feature has fewer than the three. */
  readonly sizes?: readonly Size[]
  /** Takes a minute or so at ten times, so that size runs only when asked for. */
  readonly slowAtTen?: boolean
  readonly measure: (size: Size) => Promise<Measured>
}

export const slowAtTen = (feature: Feature): Feature => ({ ...feature, slowAtTen: true })

export interface Comparison extends Row {
  readonly peer: string
  readonly measure: () => Promise<[ours: Measured, theirs: Measured]>
}

export interface Figure extends Row {
  readonly measure: () => Promise<Measured | string>
}

/** For an input, or a run that fills several rows: made on first use, once for each key. */
export function cached<Value, Key = void>(make: (key: Key) => Value): (key: Key) => Value {
  const made = new Map<Key, Value>()
  return (key) => made.getOrInsertComputed(key, make)
}
