import { basename } from 'node:path'
import { toRows } from '../../../core/geometry/affine.ts'
import type { Transform } from '../../../core/geometry/transform.ts'
import { writeAtomically } from '../../files/write-atomically.ts'
import { formatMincField } from '../minc/format-minc1.ts'
import { sampledField, stepsOf } from './steps.ts'

/** Each warp goes into a MINC file beside it, written first so that the `.xfm` never names one that is not there. */
export async function writeXfm(path: string, transform: Transform, comment: string): Promise<void> {
  const lines = ['MNI Transform File', `% ${comment}`, '']
  let grids = 0
  for (const step of stepsOf(transform)) {
    if (step.kind === 'affine') {
      const rows = toRows(step.matrix)
        .slice(0, 3)
        .map((row) => `\n ${row.join(' ')}`)
      lines.push('Transform_Type = Linear;', `Linear_Transform =${rows.join('')};`)
    } else {
      const gridPath = xfmGridPath(path, grids++)
      const field = step.interpolation === 'cubic' ? step.field : sampledField(step, false)
      await writeAtomically(gridPath, formatMincField(field, comment))
      const flag = step.inverted ? ['Invert_Flag = True;'] : []
      lines.push('Transform_Type = Grid_Transform;', ...flag, `Displacement_Volume = ${basename(gridPath)};`)
    }
  }
  await writeAtomically(path, `${lines.join('\n')}\n`)
}

const xfmGridPath = (path: string, index: number): string => `${path.replace(/\.xfm$/i, '')}_grid_${index}.mnc`
