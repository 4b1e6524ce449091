import { stat } from 'node:fs/promises'
import { InputError } from '../../core/job/input-error.ts'
import { filesOfSource } from '../formats/files-of-source.ts'

/** The same for every name of a file, whatever links and letter case lead to it. Null if there is no such file. */
async function identityOf(path: string): Promise<string | null> {
  const found = await stat(path, { bigint: true }).catch(() => null)
  return found && `${found.dev}:${found.ino}`
}

/** A folder stands only for itself, since results may well be written into it. */
async function withCompanions(path: string): Promise<string[]> {
  const found = await stat(path).catch(() => null)
  return found?.isFile() ? [path, ...(await filesOfSource(path))] : [path]
}

/** Refuses outputs that would replace an input, or a file that it needs. Call it before the work, so that nothing is half written. */
export async function protectInputs(inputs: readonly string[], outputs: readonly string[]): Promise<void> {
  const replaced = await Promise.all(outputs.map(identityOf))
  if (replaced.every((identity) => identity === null)) return
  for (const input of new Set(inputs)) {
    for (const identity of await Promise.all((await withCompanions(input)).map(identityOf))) {
      const output = identity && outputs[replaced.indexOf(identity)]
      if (output)
        throw new InputError(`${output}: This is one of the inputs, and would be overwritten. Choose another output.`)
    }
  }
}
