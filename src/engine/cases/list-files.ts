import { readdirSync, realpathSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { InputError } from '../../core/job/input-error.ts'
import { WORK_SUFFIX } from '../saved/work-place.ts'

const MAXIMUM_DEPTH = 6
const MAXIMUM_ENTRIES = 200_000

export interface FileListing {
  readonly files: string[]
  readonly unreadable: string[]
}

/** The files under a folder, shallowest first. Links are followed once; hidden entries, such as `._` copies, are not listed. */
export function listFiles(root: string): FileListing {
  const listing: FileListing = { files: [], unreadable: [] }
  const folders = [{ path: root, depth: 0 }]
  const linked = new Set([realpathSync(root)])
  for (const { path: folder, depth } of folders) {
    try {
      for (const entry of readdirSync(folder, { withFileTypes: true })) {
        if (entry.name.startsWith('.') || entry.name.endsWith(WORK_SUFFIX)) continue
        const path = join(folder, entry.name)
        const target = entry.isSymbolicLink() ? statSync(path, { throwIfNoEntry: false }) : entry
        if (target?.isFile()) listing.files.push(path)
        if (!target?.isDirectory() || depth === MAXIMUM_DEPTH) continue
        if (target === entry || linked.size < linked.add(realpathSync(path)).size)
          folders.push({ path, depth: depth + 1 })
      }
    } catch {
      listing.unreadable.push(folder)
    }
    if (listing.files.length + folders.length > MAXIMUM_ENTRIES)
      throw new InputError(`${root} holds more than ${MAXIMUM_ENTRIES} files. Choose the data set's own folder.`)
  }
  return listing
}
