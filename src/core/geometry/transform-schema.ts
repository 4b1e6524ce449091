import { z } from 'zod'
import { DISPLACEMENT_INTERPOLATIONS } from './displacement.ts'
import { voxelCount } from './grid.ts'
import type { Transform } from './transform.ts'

export const vec3Schema = z.tuple([z.number(), z.number(), z.number()]).readonly()
export const affineSchema = z.array(z.number()).length(12).readonly()

const fieldSchema = z
  .object({
    size: vec3Schema,
    voxelToRas: affineSchema,
    vectors: z.custom<Float32Array | Float64Array>(
      (value) => value instanceof Float32Array || value instanceof Float64Array,
    ),
  })
  .refine((field) => field.vectors.length === 3 * voxelCount(field), 'The vectors must fill the grid')

export const transformSchema: z.ZodType<Transform, Transform> = z.lazy(() =>
  z.discriminatedUnion('kind', [
    z.object({ kind: z.literal('affine'), matrix: affineSchema }),
    z.object({
      kind: z.literal('displacement'),
      field: fieldSchema,
      interpolation: z.enum(DISPLACEMENT_INTERPOLATIONS),
    }),
    z.object({ kind: z.literal('chain'), steps: z.array(transformSchema).readonly() }),
    z.object({ kind: z.literal('inverse'), of: transformSchema }),
  ]),
)
