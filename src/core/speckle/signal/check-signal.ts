import type { Voxels } from '../../geometry/volume.ts'
import { InputError } from '../../job/input-error.ts'
import type { Source } from '../settings.ts'
import { looksLikeBMode } from './looks-like-b-mode.ts'
import { envelopeFrame, type Recording } from './recording.ts'

export const WHY_NOT_B_MODE =
  'B-mode grey levels have been log-compressed, and usually smoothed and resampled, so their statistics give a ' +
  'confident but wrong answer. Export RF, IQ or the linear envelope instead.'

const IF_LINEAR = 'If its values really are linear, state that (--linear).'
const GREY_LEVELS = 256

/** Also true of 8-bit pictures that were rescaled or saved as floats, once there are enough values to tell. */
function isEightBit(values: Voxels): boolean {
  const levels = new Set<number>()
  let count = 0
  for (let at = 0; at < values.length && levels.size <= GREY_LEVELS; at++) {
    if (Number.isNaN(values[at])) continue
    levels.add(values[at])
    if (values[at] !== 0) count++
  }
  if (levels.size > GREY_LEVELS) return false
  return count >= 16 * GREY_LEVELS || [...levels].every((level) => Number.isInteger(level) && level < GREY_LEVELS)
}

/** Refuses values that cannot be the signal that they are declared as. `isVolume` is for cubic voxels, which no scanner records. */
export function checkSignal(values: Voxels, { signal, linear }: Source, isVolume: boolean): void {
  let [least, most] = [Infinity, -Infinity]
  for (let at = 0; at < values.length; at++) {
    if (values[at] < least) least = values[at]
    if (values[at] > most) most = values[at]
  }
  if (least > most) throw new InputError('It holds no numbers. Export it again.')
  if (least === most) throw new InputError(`It is constant: every value is ${least}. Check that it is the right file.`)
  if (isVolume && !linear)
    throw new InputError(
      `It is a reconstructed 3D volume, which is almost always B-mode. ${WHY_NOT_B_MODE} ${IF_LINEAR}`,
    )
  if (least < 0 && signal === 'envelope')
    throw new InputError(
      'It has negative values, which an envelope never has. Declare it as RF or IQ if it is that. Decibels are B-mode, and cannot be used.',
    )
  if (most <= 0) throw new InputError(`It has no positive values, so it may be in decibels. ${WHY_NOT_B_MODE}`)
  if (least < 0 || (linear && signal !== 'iq')) return
  if (isEightBit(values))
    throw new InputError(`It is an 8-bit image, which is almost always B-mode. ${WHY_NOT_B_MODE} ${IF_LINEAR}`)
  if (signal !== 'envelope')
    throw new InputError(
      'It has no negative values, so it is an envelope or a picture, not RF or IQ. For RF that is stored with an offset, state that it is linear (--linear).',
    )
}

/** Refuses a picture that only its texture gives away. */
export function checkTexture(recording: Recording, { signal, linear }: Source): void {
  if (signal === 'envelope' && !linear && looksLikeBMode(envelopeFrame(recording, recording.frames >> 1)))
    throw new InputError(`Its texture is that of B-mode, not of speckle. ${WHY_NOT_B_MODE} ${IF_LINEAR}`)
}
