import { statSync } from 'node:fs'
import type { Hashes } from '../../core/work/work-sources.ts'
import { hashFile, sha256 } from '../files/hash-file.ts'
import { filesOfSource } from './files-of-source.ts'

export type Stamps = readonly (readonly [path: string, stamp: string])[]

/** Changes whenever a file does, even if its modification time is put back, and when a folder gains or loses one. */
export function stampOf(path: string): string {
  try {
    const found = statSync(path, { throwIfNoEntry: false })
    return found ? `${found.size}:${found.mtimeMs}:${found.ctimeMs}` : 'missing'
  } catch {
    return 'unreadable'
  }
}

interface Reading {
  /** Of the source and each of its files, from before they were read. */
  readonly stamps: Stamps
  readonly hash: string | null
}

/** A source of several files has the hash of their sorted hashes. */
async function read(path: string): Promise<Reading> {
  const files = await filesOfSource(path).catch(() => [path])
  const stamps = [...new Set([path, ...files])].map((file) => [file, stampOf(file)] as const)
  const hashes: (string | null)[] = []
  for (const file of files) hashes.push(await hashFile(file).catch(() => null))
  const readable = hashes.filter((hash) => hash !== null)
  return { stamps, hash: readable.length > 1 ? sha256(readable.sort().join('\n')) : (readable[0] ?? null) }
}

const readings = new Map<string, Promise<Reading>>()

/** Reads each source once for as long as it stays the same. */
function currentReading(path: string): Promise<Reading> {
  const holds = ({ stamps }: Reading): boolean => stamps.every(([file, stamp]) => stampOf(file) === stamp)
  const reading = readings.get(path)?.then((last) => (holds(last) ? last : read(path))) ?? read(path)
  readings.set(path, reading)
  return reading
}

export async function currentHashes(paths: readonly string[]): Promise<Hashes> {
  const all = await Promise.all(paths.map(currentReading))
  return Object.fromEntries(all.flatMap(({ hash }, n) => (hash === null ? [] : [[paths[n], hash]])))
}

export async function currentStamps(paths: readonly string[]): Promise<Stamps> {
  return (await Promise.all(paths.map(currentReading))).flatMap(({ stamps }) => stamps)
}
