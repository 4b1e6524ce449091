import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { gunzipSync } from 'node:zlib'
import { z } from 'zod'
import { InputError } from '../../core/job/input-error.ts'
import { gzipped } from '../files/gzipped.ts'
import { sha256 } from '../files/hash-file.ts'
import { writeAtomically } from '../files/write-atomically.ts'

const ARRAY_TYPES = { Uint8Array, Float32Array, Float64Array }
type StoredArray = InstanceType<(typeof ARRAY_TYPES)[keyof typeof ARRAY_TYPES]>

const referenceSchema = z.object({
  array: z.enum(['Uint8Array', 'Float32Array', 'Float64Array']),
  sha256: z.string().regex(/^[0-9a-f]{64}$/),
})

/** Arrays are never changed once made, so each is hashed once. */
const arrayHashes = new WeakMap<StoredArray, string>()

function referenceTo(array: StoredArray): z.infer<typeof referenceSchema> {
  if (!arrayHashes.has(array)) arrayHashes.set(array, sha256(array))
  return referenceSchema.parse({ array: array.constructor.name, sha256: arrayHashes.get(array) })
}

const arrayPath = (folder: string, hash: string): string => join(folder, 'arrays', `${hash}.gz`)

/** The same for equal values, whatever the order of their keys. */
export function fingerprint(value: unknown): string {
  return sha256(
    JSON.stringify(value, (_key, entry: unknown) => {
      if (ArrayBuffer.isView(entry)) return referenceTo(entry as StoredArray)
      if (entry?.constructor !== Object) return entry
      return Object.fromEntries(Object.entries(entry).sort(([a], [b]) => (a < b ? -1 : 1)))
    }),
  )
}

/**
 * Writes JSON whose typed arrays lie in files named by their hash. They are written first, so the JSON never refers to
 * one that is not there. Gives their paths.
 */
export async function writePacked(folder: string, name: string, value: unknown): Promise<string[]> {
  const arrays = new Map<string, StoredArray>()
  const pack = (_key: string, entry: unknown): unknown => {
    if (!ArrayBuffer.isView(entry)) return entry
    const reference = referenceTo(entry as StoredArray)
    arrays.set(arrayPath(folder, reference.sha256), entry as StoredArray)
    return reference
  }
  const text = JSON.stringify(value, pack, 1)
  const unwritten = [...arrays].filter(([path]) => !existsSync(path))
  await Promise.all(
    unwritten.map(([path, { buffer, byteOffset, byteLength }]) =>
      writeAtomically(path, gzipped([new Uint8Array(buffer, byteOffset, byteLength)])),
    ),
  )
  await writeAtomically(join(folder, name), text)
  return [...arrays.keys()]
}

/** Throws when the JSON or one of its arrays is missing or damaged. */
export function readPacked(folder: string, name: string): unknown {
  return JSON.parse(readFileSync(join(folder, name), 'utf8'), (_key, entry: unknown) => {
    if (!(entry instanceof Object && 'array' in entry)) return entry
    const reference = referenceSchema.parse(entry)
    const path = arrayPath(folder, reference.sha256)
    // A copy, since a buffer may be a slice of a larger one.
    const array = new ARRAY_TYPES[reference.array](
      new Uint8Array(gunzipSync(readFileSync(path), { chunkSize: 2 ** 20 })).buffer,
    )
    if (referenceTo(array).sha256 !== reference.sha256) throw new InputError(`${path} fails its checksum.`)
    return array
  })
}

/** For files that only spare a computation: one that is missing, damaged or of another version is as good as none. */
export function readCached<Value>(folder: string, name: string, schema: z.ZodType<Value>): Value | null {
  try {
    return schema.parse(readPacked(folder, name))
  } catch {
    return null
  }
}
