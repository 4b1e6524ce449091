import { chainTransforms, invertTransform, type Transform } from '../../../core/geometry/transform.ts'
import { InputError } from '../../../core/job/input-error.ts'
import { aboutFile } from '../../files/about-file.ts'
import { findCompanion } from '../../files/find-companion.ts'
import { MAX_VOXELS } from '../limits.ts'
import { parseNumbers, quoted } from '../numbers.ts'
import { ownCorrectionWarnings } from '../marks.ts'
import { openImage } from '../volumes/open-image.ts'
import { readField } from './read-field.ts'
import { checkedAffine, type StoredTransform } from './stored-transform.ts'

export const XFM_OPENING = /^\s*MNI Transform File/i
const MAX_PARTS = 100

type Part = Map<string, string>

/** An MNI transform, which is in RAS and applies its first part first. */
export async function readXfm(path: string, text: string, signal?: AbortSignal): Promise<StoredTransform> {
  const steps: Transform[] = []
  const warnings = ownCorrectionWarnings(text)
  let gridValues = 0
  for (const part of partsOf(text)) {
    const type = part.get('transform_type') ?? ''
    let step: Transform
    if (/^linear$/i.test(type)) {
      step = checkedAffine(parseNumbers(valueOf(part, 'Linear_Transform'), 'Linear_Transform', 12))
    } else if (/^grid_transform$/i.test(type)) {
      const gridPath = await gridPathOf(path, part)
      const grid = await aboutFile(gridPath, async () => readField(await openImage(gridPath, { signal }), { signal }))
      if ((gridValues += grid.field.vectors.length) > MAX_VOXELS)
        throw new InputError('Its grids are too large together. Combine them into one.')
      warnings.push(...grid.warnings)
      step = { kind: 'displacement', interpolation: 'cubic', field: grid.field }
    } else {
      throw new InputError(`Its type, ${quoted(type)}, is not supported. Convert it to a grid, with xfm2def for one.`)
    }
    const flag = part.get('invert_flag') ?? 'False'
    if (!/^(true|false)$/i.test(flag)) throw new InputError(`Invert_Flag must be True or False, not ${quoted(flag)}.`)
    steps.push(/true/i.test(flag) ? invertTransform(step) : step)
  }
  const transform = chainTransforms(...steps)
  return { transform, format: 'MNI transform', usualDirection: 'mri-to-us', warnings: [...new Set(warnings)] }
}

/** The files that hold the warps of an `.xfm`. */
export function gridsOfXfm(path: string, text: string): Promise<string[]> {
  const warps = partsOf(text).filter((part) => part.has('displacement_volume'))
  return Promise.all(warps.map((part) => gridPathOf(path, part)))
}

function gridPathOf(path: string, part: Part): Promise<string> {
  return findCompanion(path, () => [valueOf(part, 'Displacement_Volume').replace(/^"|"$/g, '')])
}

function valueOf(part: Part, key: string): string {
  const value = part.get(key.toLowerCase())
  if (!value) throw new InputError(`The file is truncated or damaged: a part has no ${key}. Export it again.`)
  return value
}

function partsOf(text: string): Part[] {
  const lines = text.replace(XFM_OPENING, '').split(/\r\n?|\n/)
  // A file name may hold the characters that otherwise begin a comment.
  const uncommented = lines.map((line) =>
    line.replace(/^\s*Displacement_Volume/i.test(line) ? /(?<=;)\s*[%#].*/ : /[%#].*/, ''),
  )
  const statements = uncommented
    .join('\n')
    .split(';')
    .map((statement) => statement.trim())
  if (statements.pop() !== '' || statements.length === 0)
    throw new InputError('The file is truncated: no semicolon ends its last part. Copy or export it again.')
  const parts: Part[] = []
  for (const statement of statements.filter(Boolean)) {
    const [opening, key] =
      /^(Transform_Type|Invert_Flag|Linear_Transform|Displacement_Volume|Number_Dimensions|Points|Displacements)\s*=/i.exec(
        statement,
      ) ?? []
    const name = key?.toLowerCase()
    if (name === 'transform_type') parts.push(new Map())
    const part = parts.at(-1)
    if (!name || !part || part.has(name))
      throw new InputError(`${quoted(statement)} is out of place in an .xfm file. Export it again.`)
    part.set(name, statement.slice(opening?.length).trim())
  }
  if (parts.length === 0 || parts.length > MAX_PARTS)
    throw new InputError(`It has ${parts.length} parts, and must have 1 to ${MAX_PARTS}. Export it again.`)
  return parts
}
