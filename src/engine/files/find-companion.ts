import { existsSync } from 'node:fs'
import { realpath } from 'node:fs/promises'
import { dirname, resolve } from 'node:path'
import { InputError } from '../../core/job/input-error.ts'

/** Finds a file that belongs with another: beside it or, when that is a symbolic link, beside its target. */
export async function findCompanion(path: string, namesFor: (path: string) => string[]): Promise<string> {
  const candidates = [path, await realpath(path)].flatMap((owner) =>
    namesFor(owner).map((name) => resolve(dirname(owner), name)),
  )
  const found = candidates.find((candidate) => existsSync(candidate))
  if (!found) throw new InputError(`It needs ${candidates[0]}, which is missing. Keep the two files together.`)
  return found
}
