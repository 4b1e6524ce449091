import { readFile } from 'node:fs/promises'
import { InputError } from '../../core/job/input-error.ts'
import { sizeOfInput } from './byte-reader.ts'

export async function readBounded(path: string, maxMegabytes: number): Promise<Buffer> {
  if ((await sizeOfInput(path)) > maxMegabytes * 1e6)
    throw new InputError(`The file is too large: the limit for its kind is ${maxMegabytes} MB. Is it the right one?`)
  return readFile(path)
}

export async function readText(path: string, maxMegabytes: number): Promise<string> {
  const text = new TextDecoder().decode(await readBounded(path, maxMegabytes))
  if (text.includes('\0'))
    throw new InputError('This is not UTF-8 text. Check that it is the right file, and save it as UTF-8.')
  return text
}
