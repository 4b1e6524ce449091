import { createHash } from 'node:crypto'
import { createReadStream } from 'node:fs'
import { readdir, stat } from 'node:fs/promises'
import { join } from 'node:path'

export const sha256 = (data: string | NodeJS.ArrayBufferView): string => createHash('sha256').update(data).digest('hex')

/** The SHA-256 that `sha256sum` prints. For a folder, such as a DICOM series, it is that of its files' sorted hashes. */
export async function hashFile(path: string): Promise<string> {
  if ((await stat(path)).isDirectory()) {
    const hashes: string[] = []
    for (const entry of await readdir(path, { withFileTypes: true }))
      if (!entry.isDirectory()) hashes.push(await hashFile(join(path, entry.name)))
    return sha256(hashes.sort().join('\n'))
  }
  const hash = createHash('sha256')
  for await (const chunk of createReadStream(path, { highWaterMark: 2 ** 20 })) hash.update(chunk)
  return hash.digest('hex')
}
