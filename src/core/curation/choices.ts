// Apart from the schema, so that the command line can list them without loading zod.

export const PROTOCOLS = ['bspline', 'rigid', 'shift'] as const
export const SAMPLINGS = ['landmarks', 'shifted', 'sweep'] as const
export const SPLIT_SCHEMES = ['60/20/20', 'leave-one-out'] as const
export const SPLITS = ['train', 'validation', 'test'] as const

export type Protocol = (typeof PROTOCOLS)[number]
export type Sampling = (typeof SAMPLINGS)[number]
export type SplitScheme = (typeof SPLIT_SCHEMES)[number]
export type Split = (typeof SPLITS)[number]

export const CURATION_LABELS: Record<Protocol | Sampling | SplitScheme, string> = {
  bspline: 'Random B-splines',
  rigid: 'Shifts and rotations like real ones',
  shift: 'Pure shifts',
  landmarks: 'At the landmarks',
  shifted: 'Near the landmarks',
  sweep: 'Anywhere in the sweep',
  '60/20/20': '60/20/20 by patient',
  'leave-one-out': 'Leave one patient out',
}
