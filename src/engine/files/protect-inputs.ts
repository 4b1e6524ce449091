import { stat } from 'node:fs/promises'
import { InputError } from '../../core/job/input-error.ts'

/** The same for every name of a file, whatever links and letter case lead to it. Null if there is no such file. */
async function identityOf(path: string): Promise<string | null> {
  const found = await stat(path, { bigint: true }).catch(() => null)
  return found && `${found.dev}:${found.ino}`
}

/** Refuses outputs that would replace an input. Call it before the work, so that nothing is half written. */
export async function protectInputs(inputs: readonly string[], outputs: readonly string[]): Promise<void> {
  const protectedFiles = new Set(await Promise.all(inputs.map(identityOf)))
  for (const output of outputs) {
    const identity = await identityOf(output)
    if (identity && protectedFiles.has(identity))
      throw new InputError(`${output}: This is one of the inputs, and would be overwritten. Choose another output.`)
  }
}
