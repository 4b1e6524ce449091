import type { CoordinateSpace } from '../../../core/cases/choices.ts'
import { InputError } from '../../../core/job/input-error.ts'
import { parseDelimited } from '../delimited-text.ts'
import { quoted } from '../numbers.ts'
import { leftOut, pointInCells, toRas, type PointList } from './point-list.ts'

const SPACES = new Map<string, CoordinateSpace>([
  ['0', 'ras'],
  ['ras', 'ras'],
  ['1', 'lps'],
  ['lps', 'lps'],
])
const DEFAULT_COLUMNS = 'id,x,y,z,ow,ox,oy,oz,vis,sel,lock,label,desc,associatedNodeID'
const SLICER_3_COLUMNS = 'label,x,y,z,sel,vis'
/** Slicer 5 appends these to each row without naming them. */
const POSITION_STATUS_COLUMN = 14
const UNNAMED_COLUMNS = 2
const UNDEFINED_STATUSES = ['0', '3']

/** 3D Slicer's fiducial CSV. */
export function parseFcsv(text: string, givenSpace?: CoordinateSpace): PointList {
  const rows = parseDelimited(text, ',')
  const comments = rows
    .filter(({ cells }) => cells[0].startsWith('#'))
    .map(({ cells }) => cells.join().replace(/(?<!,),+$/, ''))
  const setting = (name: string): string | undefined =>
    comments.map((line) => new RegExp(`^#\\s*${name}\\s*=(.*)`, 'i').exec(line)?.[1].trim().toLowerCase()).find(Boolean)
  const isSlicer3 = comments.some((line) => line.startsWith('# Fiducial List file'))
  const stated = setting('CoordinateSystem')
  if (stated && !SPACES.has(stated))
    throw new InputError(`Its coordinate system is ${quoted(stated)}, neither RAS nor LPS. Save it again from Slicer.`)
  const columns = (setting('columns') ?? (isSlicer3 ? SLICER_3_COLUMNS : DEFAULT_COLUMNS))
    .split(',')
    .map((name) => name.trim())
  const axes = ['x', 'y', 'z'].map((name) => columns.indexOf(name))
  if (axes.includes(-1))
    throw new InputError('Its "# columns" line does not name x, y and z. Save it again from Slicer.')

  const data = rows.filter(({ cells }) => !cells[0].startsWith('#'))
  const placed = data.filter(({ cells }) => !UNDEFINED_STATUSES.includes(cells[POSITION_STATUS_COLUMN]))
  const points = placed.map((row) => {
    // A cell must follow z, or the row may have been cut inside it.
    if (
      row.cells.length < Math.min(columns.length, Math.max(...axes) + 2) ||
      row.cells.length > columns.length + UNNAMED_COLUMNS
    )
      throw new InputError(
        `Line ${row.line} has ${row.cells.length} cells for ${columns.length} columns. Save it again from Slicer.`,
      )
    return pointInCells(row, axes)
  })
  return {
    points: toRas(points, stated ? SPACES.get(stated) : isSlicer3 ? 'ras' : givenSpace),
    labels: placed.map(({ cells }) => cells[columns.indexOf('label')] ?? ''),
    warnings: leftOut(data.length - placed.length),
  }
}
