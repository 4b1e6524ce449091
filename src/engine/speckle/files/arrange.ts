import { InputError } from '../../../core/job/input-error.ts'
import type { Source } from '../../../core/speckle/settings.ts'
import { WHY_NOT_B_MODE } from '../../../core/speckle/signal/check-signal.ts'
import type { Recording } from '../../../core/speckle/signal/recording.ts'
import type { Axis, StoredArray } from './stored-array.ts'

const ROLES = ['samples', 'lines', 'frames', 'iq'] as const
type Role = (typeof ROLES)[number]
type Roles = Partial<Record<Role, Axis>>

const SINGLE: Axis = { length: 1, stride: 0 }

function statedRoles(axes: readonly Axis[], stated: string): Roles {
  const names = stated.split(',').map((name) => name.trim())
  const listed = names.length === axes.length ? axes : axes.filter(({ length }) => length > 1)
  const roles: Roles = Object.fromEntries(names.map((name, n) => [name, listed[n]]))
  if (
    ROLES.filter((role) => roles[role]).length !== listed.length ||
    names.length !== listed.length ||
    !roles.samples ||
    (roles.iq?.length ?? 2) !== 2
  )
    throw new InputError(
      `Its axes are ${axes.map(({ length }) => length).join(' × ')}. Name each once, in that order, from ${ROLES.join(', ')}; iq must be 2 long.`,
    )
  return roles
}

/** Frames come last, except in a NumPy array whose first axis is shorter. Depth is the longer axis of a frame. */
function guessedRoles(
  { axes, quadrature, isUnordered, plus, columns }: StoredArray,
  { signal, iqLayout }: Source,
): Roles {
  if (columns) return { samples: axes[0], lines: axes[1] }
  const long = axes.filter(({ length }) => length > 1)
  const mayPair = signal === 'iq' && !quadrature && !iqLayout && !plus?.type?.startsWith('RF_')
  const iq = mayPair ? [long.at(-1), long[0]].find((axis) => axis?.length === 2) : undefined
  const rest = long.filter((axis) => axis !== iq)
  if (rest.length > 3)
    throw new InputError('It has more axes than samples, lines and frames. Export one sequence of 2D frames.')
  const frames = rest.length < 3 ? undefined : isUnordered && rest[0].length <= rest[2].length ? rest[0] : rest[2]
  const [first, second] = rest.filter((axis) => axis !== frames)
  // PLUS names where each axis points: F and N are far from and near to the transducer.
  const isDepthFirst = /^[FNMU]{2}/.test(plus?.orientation ?? '')
    ? /^[FN]/.test(plus!.orientation!)
    : first?.length >= second?.length
  return !second || isDepthFirst
    ? { samples: first, lines: second, frames, iq }
    : { samples: second, lines: first, frames, iq }
}

/** What the file says of itself, where that contradicts the declared signal. */
function checkDeclared({ plus, quadrature }: StoredArray, { signal, linear }: Source, roles: Roles): string[] {
  const type = plus?.type
  if ((type === 'BRIGHTNESS' && !linear) || type === 'RGB_COLOR')
    throw new InputError(`Its header says that it is B-mode. ${WHY_NOT_B_MODE}`)
  if ((quadrature || roles.iq || type === 'RF_IQ_LINE') && signal !== 'iq')
    throw new InputError('It holds pairs of I and Q. Declare it as IQ.')
  if (type === 'RF_REAL' && signal !== 'rf') throw new InputError('Its header says that it is RF. Declare it as RF.')
  return type === 'RF_I_LINE_Q_LINE' && signal !== 'iq'
    ? ['Its header says that lines of I and Q alternate, but each is read as declared.']
    : []
}

/** Decides which axis is which, and where each sample's Q lies. */
export function arrange(array: StoredArray, source: Source): Omit<Recording, 'highPass'> {
  const roles = source.axes ? statedRoles(array.axes, source.axes) : guessedRoles(array, source)
  const warnings = [...(array.warnings ?? []), ...checkDeclared(array, source, roles)]
  const axes = { samples: roles.samples ?? SINGLE, lines: roles.lines ?? SINGLE, frames: roles.frames ?? SINGLE }
  let quadrature = array.quadrature ?? roles.iq?.stride ?? 0
  if (source.signal === 'iq' && !quadrature) {
    const layout =
      source.iqLayout ?? ({ RF_IQ_LINE: 'samples', RF_I_LINE_Q_LINE: 'lines' } as const)[array.plus?.type ?? '']
    if (!layout)
      throw new InputError(
        'It does not say where Q is. State whether samples or lines of I and Q alternate (--iq-layout), or save it as complex numbers.',
      )
    const { length, stride, spacingMm } = axes[layout]
    if (length % 2 === 1)
      throw new InputError(`It has an odd number of ${layout}, so they cannot be pairs of I and Q. Check the layout.`)
    quadrature = stride
    axes[layout] = { length: length / 2, stride: 2 * stride, spacingMm }
  }
  const { samples, lines, frames } = axes
  const [depthMm = 0, widthMm = 0] = [samples.spacingMm, lines.spacingMm]
  // Writers put 1 where they know no spacing.
  const isSpaced = depthMm > 0 && widthMm > 0 && (depthMm !== 1 || widthMm !== 1)
  return {
    signal: source.signal,
    samples: samples.length,
    lines: lines.length,
    frames: frames.length,
    spacingMm: isSpaced ? { samples: depthMm, lines: widthMm } : null,
    values: array.values,
    strides: { samples: samples.stride, lines: lines.stride, frames: frames.stride, quadrature },
    warnings,
  }
}
