import { basename, dirname, extname, join } from 'node:path'
import { toRows } from '../../../core/geometry/affine.ts'
import type { Transform } from '../../../core/geometry/transform.ts'
import { sha256 } from '../../files/hash-file.ts'
import { writeAtomically } from '../../files/write-atomically.ts'
import { formatMincField } from '../minc/format-minc1.ts'
import { sampledField, stepsOf } from './steps.ts'

/** Each warp goes into a MINC file beside it, written first so that the `.xfm` never names one that is not there. */
export async function writeXfm(path: string, transform: Transform, comment: string): Promise<void> {
  const lines = ['MNI Transform File', `% ${comment}`, '']
  for (const step of stepsOf(transform)) {
    if (step.kind === 'affine') {
      const rows = toRows(step.matrix)
        .slice(0, 3)
        .map((row) => `\n ${row.join(' ')}`)
      lines.push('Transform_Type = Linear;', `Linear_Transform =${rows.join('')};`)
    } else {
      const field = step.interpolation === 'cubic' ? step.field : sampledField(step, false)
      const grid = Buffer.concat(formatMincField(field, comment))
      // Named by its content, so that it replaces no grid that another .xfm needs. A semicolon would end the name.
      const name = `${basename(path, extname(path)).replace(/[;"]/g, '_')}_grid_${sha256(grid).slice(0, 8)}.mnc`
      await writeAtomically(join(dirname(path), name), grid)
      const flag = step.inverted ? ['Invert_Flag = True;'] : []
      lines.push('Transform_Type = Grid_Transform;', ...flag, `Displacement_Volume = ${name};`)
    }
  }
  await writeAtomically(path, `${lines.join('\n')}\n`)
}
