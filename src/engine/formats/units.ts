import { InputError } from '../../core/job/input-error.ts'
import { quoted } from './numbers.ts'

const UNITS: [RegExp, number][] = [
  [/^(|mm|millimet(re|er)s?)$/, 1],
  [/^(cm|centimet(re|er)s?)$/, 10],
  [/^(m|met(re|er)s?)$/, 1000],
  [/^([uµμ]m|microns?|micromet(re|er)s?)$/, 0.001],
]

/** No unit at all means millimetres. */
export function millimetresIn(unit: string): number {
  const found = UNITS.find(([spelling]) => spelling.test(unit.trim().toLowerCase()))
  if (!found) throw new InputError(`Its unit of length, ${quoted(unit)}, is not known. Export it in millimetres.`)
  return found[1]
}
