import { existsSync } from 'node:fs'
import { mkdir, readdir, rm } from 'node:fs/promises'
import { join, resolve } from 'node:path'
import { InputError } from '../../core/job/input-error.ts'
import { readManifest } from '../cases/read-manifest.ts'
import { aboutFile } from '../files/about-file.ts'
import { writeAtomically } from '../files/write-atomically.ts'
import { toCsv } from '../files/csv.ts'

const COLUMNS = ['id', 'patient', 'mri', 'us', 'stage', 'landmarks', 'transform', 'method'] as const
export type Row = Partial<Record<(typeof COLUMNS)[number], string>>

const MANIFEST = 'manifest.csv'
const OPERATION = /^operation-(\d+)$/
const SWEEP = /^sweep-(\d+)$/

const highest = (names: readonly string[], pattern: RegExp): number =>
  names.reduce((most, name) => Math.max(most, Number(pattern.exec(name)?.[1] ?? 0)), 0)

async function readRows(path: string): Promise<Row[]> {
  if (!existsSync(path)) return []
  const { rows, notes } = await readManifest(path)
  if (
    notes.length > 0 ||
    !rows.every((row) => OPERATION.test(row.id) && row.mris.length < 2 && row.registrations.length < 2)
  )
    throw new InputError(
      'This manifest was not written by a live session, and would be overwritten. Choose another folder.',
    )
  return rows.map(({ mris: [mri], registrations: [registration], ...cells }) => ({
    ...cells,
    mri: mri?.cell,
    transform: registration?.cell,
    method: registration?.name,
  }))
}

/** The folder that a session saves to: a manifest, which the library opens, and a subfolder for each operation. */
export class TheatreFolder {
  private constructor(
    readonly path: string,
    readonly rows: Row[],
    private lastOperation: number,
    private lastSweep: number,
  ) {}

  /** Numbers go on from what is there, so nothing is ever overwritten. */
  static async open(out: string): Promise<TheatreFolder> {
    const path = resolve(out)
    const rows = await aboutFile(join(path, MANIFEST), () => readRows(join(path, MANIFEST)))
    return aboutFile(path, async () => {
      await mkdir(path, { recursive: true })
      // A folder that takes no files must come to light before the first sweep.
      await writeAtomically(join(path, '.writable'), '')
      await rm(join(path, '.writable'))
      const operations = (await readdir(path)).filter((name) => OPERATION.test(name))
      const sweeps = await Promise.all(operations.map((name) => readdir(join(path, name))))
      return new TheatreFolder(path, rows, highest(operations, OPERATION), highest(sweeps.flat(), SWEEP))
    })
  }

  newOperation(): string {
    return `operation-${++this.lastOperation}`
  }

  newSweep(): number {
    return ++this.lastSweep
  }

  saveManifest(): Promise<void> {
    return writeAtomically(join(this.path, MANIFEST), toCsv(this.rows, COLUMNS))
  }
}
