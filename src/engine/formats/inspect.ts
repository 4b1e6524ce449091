import { toRows } from '../../core/geometry/affine.ts'
import { nearestIndex, spacingMm } from '../../core/geometry/grid.ts'
import { pointMapper } from '../../core/geometry/transform.ts'
import type { Vec3 } from '../../core/geometry/vec3.ts'
import { readAny, type AnyOptions } from './read-any.ts'
import { readLandmarks, type LandmarkFile } from './read-landmarks.ts'
import type { StoredTransform } from './read-transform.ts'
import { stepsOf, type Step } from './transforms/steps.ts'
import { sampleTypeOf } from './volumes/sample-types.ts'

interface VolumeAnswer {
  readonly kind: 'volume'
  readonly format: string
  readonly size: Vec3
  readonly spacingMm: Vec3
  readonly voxelType: string
  readonly voxelToRas: number[][]
  readonly values: (number | null)[]
}

interface TransformAnswer extends Pick<StoredTransform, 'format' | 'usualDirection'> {
  readonly kind: 'transform'
  /** In the order applied. */
  readonly steps: string[]
  readonly matrix?: number[][]
  readonly mapped: Vec3[]
}

type LandmarksAnswer = { readonly kind: 'landmarks' } & LandmarkFile

export type Inspection = (VolumeAnswer | TransformAnswer | LandmarksAnswer) & { readonly warnings: readonly string[] }

/** Says what a file is. `at` is a landmark file whose points are looked up or mapped; of pairs, the ultrasound's. */
export async function inspect(path: string, options: AnyOptions & { at?: string }): Promise<Inspection> {
  const file = await readAny(path, options)
  const at = options.at ? await readLandmarks(options.at, options) : null
  const points = at?.points2 ?? at?.points ?? []
  const warnings = [...file.warnings, ...(at?.warnings ?? [])]
  if (file.kind === 'landmarks') return { ...file, warnings }
  if (file.kind === 'transform') {
    const { kind, format, usualDirection, transform } = file
    const matrix = transform.kind === 'affine' ? toRows(transform.matrix) : undefined
    const [steps, mapped] = [stepsOf(transform).map(describe), points.map(pointMapper(transform))]
    return { kind, format, usualDirection, steps, matrix, mapped, warnings }
  }
  const { kind, format, volume } = file
  const values = points.map((point) => volume.voxels[nearestIndex(volume, point) ?? -1] ?? NaN)
  return {
    kind,
    format,
    size: volume.size,
    spacingMm: spacingMm(volume),
    voxelType: sampleTypeOf(volume.voxels),
    voxelToRas: toRows(volume.voxelToRas),
    values: values.map((value) => (Number.isNaN(value) ? null : value)),
    warnings,
  }
}

function describe(step: Step): string {
  if (step.kind === 'affine') return 'affine'
  const name = { linear: 'displacement field', bspline: 'B-spline', cubic: 'grid' }[step.interpolation]
  return `${step.inverted ? 'inverted ' : ''}${name} of ${step.field.size.join('×')} nodes`
}
