import { readdir, stat } from 'node:fs/promises'
import { join } from 'node:path'
import { fileStem } from '../../core/cases/guess-roles.ts'
import { aboutFile } from '../files/about-file.ts'
import { stampOf } from '../formats/current-hashes.ts'

const QUIET_MS = 1000
/** Nothing in a DICOM series says that its last slice has come. */
const FOLDER_QUIET_MS = 3000
/** Until then, a file that cannot be read is taken to be unfinished. */
const PATIENCE_MS = 10_000

export interface FolderListener {
  /** Whether an entry of the folder is an input at all. */
  wants(name: string, isFolder: boolean): boolean
  /** It has appeared or changed. Each call is followed by one of `take` that succeeds, or by `giveUp`. */
  begun(name: string): void
  take(name: string, path: string, isUnchanged: () => Promise<boolean>): Promise<void>
  giveUp(name: string, reason: string): void
}

interface Entry {
  stamp: string
  changedAt: number
  triedAt: number
  pending: boolean
}

/** Finds new files by looking, since network shares send no events. What is there at the start is left alone. */
export class FolderWatcher {
  private readonly entries = new Map<string, Entry>()

  private constructor(
    private readonly folder: string,
    private readonly listener: FolderListener,
  ) {}

  static async open(folder: string, listener: FolderListener): Promise<FolderWatcher> {
    const watcher = new FolderWatcher(folder, listener)
    for (const { name, stamp } of await watcher.list())
      watcher.entries.set(name, { stamp, changedAt: 0, triedAt: 0, pending: false })
    return watcher
  }

  /** Takes each input that has stopped changing and reads as complete, oldest first. */
  async poll(now = performance.now()): Promise<void> {
    const listed = await this.list()
    for (const [name, { pending }] of this.entries) {
      if (listed.some((found) => found.name === name)) continue
      this.entries.delete(name)
      if (pending) this.listener.giveUp(name, `${name} vanished before it was complete.`)
    }
    for (const { name, stamp, isFolder } of listed) {
      const entry = this.entries.get(name)
      if (entry?.stamp !== stamp) {
        if (!entry?.pending) this.listener.begun(name)
        this.entries.set(name, { stamp, changedAt: now, triedAt: now, pending: true })
      } else if (entry.pending && now - entry.triedAt >= (isFolder ? FOLDER_QUIET_MS : QUIET_MS)) {
        await this.tryToTake(name, entry, now)
      }
    }
  }

  /** A failure may pass with no change to the file, as when its writer lets go of a lock. */
  private async tryToTake(name: string, entry: Entry, now: number): Promise<void> {
    const isUnchanged = async (): Promise<boolean> =>
      (await this.list()).some((found) => found.name === name && found.stamp === entry.stamp)
    entry.triedAt = now
    try {
      await this.listener.take(name, join(this.folder, name), isUnchanged)
      entry.pending = false
    } catch (error) {
      entry.pending = now - entry.changedAt < PATIENCE_MS
      if (!entry.pending) this.listener.giveUp(name, (error as Error).message)
    }
  }

  private list(): Promise<{ name: string; stamp: string; isFolder: boolean }[]> {
    return aboutFile(this.folder, async () => {
      const names = (await readdir(this.folder)).filter((name) => !/^[.~]/.test(name))
      const listed = []
      for (const name of names) {
        const found = await stat(join(this.folder, name)).catch(() => null)
        const isFolder = found?.isDirectory() ?? false
        if (!found || !this.listener.wants(name, isFolder)) continue
        // A detached header is only as complete as the voxels beside it.
        const isVoxels = (other: string): boolean =>
          /\.(z?raw|img)(\.gz)?$/i.test(other) && fileStem(other) === fileStem(name)
        const parts = isFolder
          ? (await readdir(join(this.folder, name), { recursive: true }).catch(() => [])).map((part) =>
              join(name, part),
            )
          : [name, ...names.filter(isVoxels)]
        const stamp = parts.map((part) => stampOf(join(this.folder, part))).join()
        if (stamp) listed.push({ name, stamp, isFolder, time: found.ctimeMs })
      }
      return listed.sort((a, b) => a.time - b.time)
    })
  }
}
