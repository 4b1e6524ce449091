import { createHash } from 'node:crypto'
import { createReadStream } from 'node:fs'
import { sizeOfInput } from './byte-reader.ts'

export const sha256 = (data: string | NodeJS.ArrayBufferView): string => createHash('sha256').update(data).digest('hex')

/** The SHA-256 that `sha256sum` prints. */
export async function hashFile(path: string): Promise<string> {
  await sizeOfInput(path)
  const hash = createHash('sha256')
  for await (const chunk of createReadStream(path, { highWaterMark: 2 ** 20 })) hash.update(chunk)
  return hash.digest('hex')
}
