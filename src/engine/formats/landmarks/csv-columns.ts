/** What a heading says about a column of coordinates. */
export interface CoordinateColumn {
  readonly index: number
  /** `mri`, `us`, another word such as `1` or `fixed`, or nothing. */
  readonly owner: string
  readonly axis: number
  /** Takes the value to RAS. Null for x, y and z, which could be RAS or LPS. */
  readonly sign: number | null
  readonly unit: string
}

const AXES = new Map<string, [axis: number, sign: number | null]>([
  ['x', [0, null]],
  ['y', [1, null]],
  ['z', [2, null]],
  ['r', [0, 1]],
  ['a', [1, 1]],
  ['s', [2, 1]],
  ['l', [0, -1]],
  ['p', [1, -1]],
])
const SPACE_SIGNS = new Map([
  ['ras', [1, 1, 1]],
  ['lps', [-1, -1, 1]],
])
const UNIT = /^([cuµμ]?m|mm|px|pixels?|vox|voxels?)$/
const MRI = /^(mri?|flair)$/
const ULTRASOUND = /^(i?us|ultrasound)$/

/** Reads headings such as `mri_r`, `US X (mm)`, `mriX`, `x_lps` and `z2`. */
function coordinateColumn(heading: string, index: number): CoordinateColumn | null {
  const words: string[] =
    heading
      .replace(/^(mri|us)([xyz])$/i, '$1 $2')
      .replace(/([a-z])([A-Z])/g, '$1 $2')
      .toLowerCase()
      .match(/\p{L}+|\d+/gu) ?? []
  const axisWords = words.filter((word) => AXES.has(word))
  if (axisWords.length !== 1) return null
  const [axis, sign] = AXES.get(axisWords[0])!
  const spaceWord = words.find((word) => SPACE_SIGNS.has(word))
  const unit = words.find((word) => UNIT.test(word)) ?? ''
  const rest = words.filter((word) => ![axisWords[0], spaceWord, unit].includes(word))
  const [isMri, isUs] = [MRI, ULTRASOUND].map((name) => rest.some((word) => name.test(word)))
  const image = isMri === isUs ? [] : [isMri ? 'mri' : 'us']
  const owner = [...image, ...rest.filter((word) => !MRI.test(word) && !ULTRASOUND.test(word))].join(' ')
  return { index, owner, axis, sign: sign ?? SPACE_SIGNS.get(spaceWord ?? '')?.[axis] ?? null, unit }
}

/** The sets of three columns that each hold a point, in the order of the file. */
export function pointColumns(headings: readonly string[]): CoordinateColumn[][] {
  const sets: CoordinateColumn[][] = []
  const latest = new Map<string, CoordinateColumn[]>()
  for (const column of headings.map(coordinateColumn).filter((found) => found !== null)) {
    let set = latest.get(column.owner)
    // A heading that repeats, as in x,y,z,x,y,z, begins the next point.
    if (!set || set[column.axis]) {
      sets.push((set = []))
      latest.set(column.owner, set)
    }
    set[column.axis] = column
  }
  return sets
}

export const isComplete = (set: CoordinateColumn[]): boolean => [0, 1, 2].every((axis) => set[axis])
export const imageOf = (set: CoordinateColumn[]): string | undefined =>
  /^(mri|us)\b/.exec(set.find(Boolean)!.owner)?.[0]
