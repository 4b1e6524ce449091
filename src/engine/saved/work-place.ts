import { accessSync, constants, existsSync, statSync } from 'node:fs'
import { mkdir, rm } from 'node:fs/promises'
import { dirname, join, resolve } from 'node:path'
import { setTimeout } from 'node:timers/promises'
import type { SourceFile } from '../../core/work/case-work.ts'
import { InputError } from '../../core/job/input-error.ts'
import { sha256 } from '../files/hash-file.ts'

export interface WorkStore {
  /** Takes the work that cannot lie beside its data. Without it, such work cannot be saved. */
  readonly privateFolder?: string
}

/** Where the work on one MRI is kept. */
export interface WorkPlace {
  readonly mriPath: string
  /** The MRI's folder. Saved paths are relative to it, so they survive a move. */
  readonly base: string
  /** Everywhere that some of the work may be: beside the MRI, then the private folder. */
  readonly folders: readonly string[]
}

export const WORK_SUFFIX = '.shiftscope'
export const WORK_FILE = 'work.json'

export function workPlace(mri: SourceFile, { privateFolder }: WorkStore): WorkPlace {
  const path = resolve(mri.path)
  const series = mri.series
  const name = series ? `${path}.${sha256(series).slice(0, 8)}` : path
  const fallback = privateFolder ? [join(privateFolder, sha256(name).slice(0, 32))] : []
  return { mriPath: path, base: dirname(path), folders: [name + WORK_SUFFIX, ...fallback] }
}

function isWritable(folder: string): boolean {
  try {
    accessSync(folder, constants.W_OK)
    // An administrator could write anywhere, but a folder marked read-only is meant to stay as it is.
    return (statSync(folder).mode & 0o222) !== 0
  } catch {
    return false
  }
}

/** Beside the data unless that is read-only. Windows only says so on trying, hence `write` moves on when it fails. */
export async function writeTo<Result>(
  { base, folders }: WorkPlace,
  write: (folder: string) => Promise<Result>,
): Promise<Result> {
  const [first, fallback] = folders
  if (isWritable(existsSync(first) ? first : base))
    return fallback ? write(first).catch(() => write(fallback)) : write(first)
  if (!fallback) throw new InputError(`${base}: This folder is read-only, so no work can be saved beside its data.`)
  return write(fallback)
}

const turns = new Map<string, Promise<unknown>>()

/** Runs the writers of one place in the order that they came. */
export function inTurn<Result>({ folders }: WorkPlace, write: () => Promise<Result>): Promise<Result> {
  const result = (turns.get(folders[0]) ?? Promise.resolve()).then(write)
  turns.set(
    folders[0],
    result.then(
      () => {},
      () => {},
    ),
  )
  return result
}

const LOCK_PATIENCE_MS = 2000

/** Keeps other processes out. A lock that outlasts any save was left by a kill, and is taken over. */
export async function whileLocked<Result>(folder: string, write: () => Promise<Result>): Promise<Result> {
  const lock = join(folder, '.saving')
  const isHeld = (): Promise<boolean> =>
    mkdir(lock).then(
      () => false,
      ({ code }: NodeJS.ErrnoException) => code === 'EEXIST',
    )
  const deadline = performance.now() + LOCK_PATIENCE_MS
  while ((await isHeld()) && performance.now() < deadline) await setTimeout(5)
  try {
    return await write()
  } finally {
    await rm(lock, { recursive: true, force: true })
  }
}
