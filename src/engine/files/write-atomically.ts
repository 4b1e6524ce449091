import { randomUUID } from 'node:crypto'
import { mkdir, open, rename, rm, writeFile } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import { aboutFile } from './about-file.ts'

export type FileContent = string | Uint8Array | Iterable<string | Uint8Array> | AsyncIterable<string | Uint8Array>

/** Creates the folder if need be. Whatever happens, `path` holds either what it held before or all of `content`. */
export async function writeAtomically(path: string, content: FileContent): Promise<void> {
  await aboutFile(path, async () => {
    await mkdir(dirname(path), { recursive: true })
    const partial = join(dirname(path), `.${randomUUID()}.partial`)
    const file = await open(partial, 'wx')
    try {
      try {
        await writeFile(file, content)
        await file.datasync()
      } finally {
        await file.close()
      }
      await rename(partial, path)
    } catch (error) {
      await rm(partial, { force: true })
      throw error
    }
  })
}
