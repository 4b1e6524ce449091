import { CHOICE_LABELS, TRANSFORM_DIRECTIONS, type TransformDirection } from '../../core/cases/choices.ts'
import { choicesOf, QuestionError } from '../../core/cases/question.ts'
import { chain, invertAffine } from '../../core/geometry/affine.ts'
import type { Grid } from '../../core/geometry/grid.ts'
import { affineTransform, chainTransforms, invertTransform, type Transform } from '../../core/geometry/transform.ts'
import { InputError } from '../../core/job/input-error.ts'
import { aboutFile, warningsAbout } from '../files/about-file.ts'
import type { StoredTransform } from '../formats/read-transform.ts'

export interface DirectedTransform {
  readonly usToMri: Transform
  readonly direction: TransformDirection
  readonly warnings: string[]
}

/** The direction that the user gave or, failing that, the format's custom. */
export function directionOf(
  path: string,
  stored: StoredTransform,
  given?: TransformDirection,
): Promise<TransformDirection> {
  return aboutFile(path, async () => {
    const direction = given ?? stored.usualDirection
    if (direction) return direction
    throw new QuestionError({
      field: 'transformDirection',
      prompt: 'A bare matrix does not state its direction. Which points does it take to which?',
      choices: choicesOf(TRANSFORM_DIRECTIONS),
    })
  })
}

/** Turns a stored mapping into `usToMri`, and says which direction was assumed. */
export async function directedTransform(
  path: string,
  stored: StoredTransform,
  given?: TransformDirection,
  images?: { mri: Grid; us: Grid },
): Promise<DirectedTransform> {
  const direction = await directionOf(path, stored, given)
  const isForward = direction === 'us-to-mri'
  const [from, to] = isForward ? [images?.us, images?.mri] : [images?.mri, images?.us]
  const transform = from && to ? await aboutFile(path, async () => betweenImages(stored, from, to)) : stored.transform
  const other = TRANSFORM_DIRECTIONS[Number(isForward)]
  const assumed =
    `It is taken to map ${CHOICE_LABELS[direction]}, as is usual for its format. ` +
    `If it maps the other way, add --transform-direction ${other}.`
  return {
    usToMri: isForward ? transform : invertTransform(transform),
    direction,
    warnings: [...stored.warnings, ...warningsAbout(path, given ? [] : [assumed])],
  }
}

/** A field in voxels takes an index of one image to an index of the other, whatever its own header says. */
function betweenImages({ transform, voxelGrid }: StoredTransform, from: Grid, to: Grid): Transform {
  if (!voxelGrid) return transform
  const fits = ({ size }: Grid): boolean => size.join() === voxelGrid.size.join()
  if (!fits(from))
    throw new InputError(
      `A field in voxels needs the grid of the image that it maps from, ${from.size.join('×')}, but has ` +
        `${voxelGrid.size.join('×')}. Give the images that were registered, or a field in millimetres.`,
    )
  // Where the other image has another size, it was resampled to the first one's grid for the registration.
  const destination = fits(to) ? to : from
  return chainTransforms(
    affineTransform(chain(invertAffine(from.voxelToRas), voxelGrid.voxelToRas)),
    transform,
    affineTransform(chain(invertAffine(voxelGrid.voxelToRas), destination.voxelToRas)),
  )
}
