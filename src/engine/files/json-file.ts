import { z } from 'zod'
import { InputError } from '../../core/job/input-error.ts'
import { aboutFile } from './about-file.ts'
import { readText } from './read-text.ts'
import { writeAtomically } from './write-atomically.ts'

const MAXIMUM_MEGABYTES = 400

/** `cure` is the sentence that tells the user what to do about a file that doesn't fit the schema. */
export function readJson<T>(
  path: string,
  schema: z.ZodType<T>,
  cure: string,
  maxMegabytes = MAXIMUM_MEGABYTES,
): Promise<T> {
  return aboutFile(path, async () => {
    try {
      return schema.parse(JSON.parse(await readText(path, maxMegabytes)))
    } catch (error) {
      if (error instanceof SyntaxError) throw new InputError(`It is not valid JSON. ${cure}`)
      if (!(error instanceof z.ZodError)) throw error
      const [{ path: field, message }] = error.issues
      throw new InputError(`It is damaged, or from another version (${field.join('.')}: ${message}). ${cure}`)
    }
  })
}

export function writeJson(path: string, value: unknown): Promise<void> {
  return writeAtomically(path, `${JSON.stringify(value, null, 1)}\n`)
}
