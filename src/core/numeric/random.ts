import { uniformFloat64 } from 'pure-rand/distribution/uniformFloat64'
import { xoroshiro128plus } from 'pure-rand/generator/xoroshiro128plus'
import { normalise, perAxis, type Vec3 } from '../geometry/vec3.ts'

export interface Random {
  /** In [low, high); by default [0, 1). */
  uniform(low?: number, high?: number): number
  /** A whole number in [0, count). */
  index(count: number): number
  normal(): number
  direction(): Vec3
}

/** The same keys always give the same numbers. Extra keys (a case, a slice) name independent streams of one seed. */
export function seededRandom(...keys: (number | string)[]): Random {
  let seed = 0x811c9dc5
  for (const character of keys.join('/')) seed = Math.imul(seed ^ character.charCodeAt(0), 0x01000193)
  const generator = xoroshiro128plus(seed)
  // The generator's first outputs still resemble its seed.
  for (let skipped = 0; skipped < 16; skipped++) generator.next()
  const uniform = (low = 0, high = 1): number => low + (high - low) * uniformFloat64(generator)
  const normal = (): number => Math.sqrt(-2 * Math.log(1 - uniform())) * Math.cos(uniform(0, 2 * Math.PI))
  return {
    uniform,
    normal,
    index: (count) => Math.floor(uniform(0, count)),
    direction: () => normalise(perAxis(normal)),
  }
}
