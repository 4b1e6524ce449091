// Apart from the schema, so that the command line can list them without loading zod.

export const STAGES = ['before', 'during', 'after'] as const
export const COORDINATE_SPACES = ['ras', 'lps'] as const
export const LANDMARK_ORDERS = ['mri-us', 'us-mri'] as const
export const TRANSFORM_DIRECTIONS = ['us-to-mri', 'mri-to-us'] as const
export const LANDMARK_MODELS = ['rigid', 'affine', 'bspline'] as const
export const FIELD_UNITS = ['voxels', 'ras-mm', 'lps-mm'] as const

export type CoordinateSpace = (typeof COORDINATE_SPACES)[number]
export type LandmarkOrder = (typeof LANDMARK_ORDERS)[number]
export type TransformDirection = (typeof TRANSFORM_DIRECTIONS)[number]
export type FieldUnits = (typeof FIELD_UNITS)[number]

export const CHOICE_LABELS: Record<CoordinateSpace | LandmarkOrder | TransformDirection | FieldUnits, string> = {
  ras: 'RAS, as in NIfTI, MINC and the display of 3D Slicer',
  lps: 'LPS, as in DICOM and ITK',
  'mri-us': 'the MRI point first',
  'us-mri': 'the ultrasound point first',
  'us-to-mri': 'ultrasound points to MRI points',
  'mri-to-us': 'MRI points to ultrasound points',
  voxels: 'voxels, as in Learn2Reg',
  'ras-mm': 'RAS millimetres',
  'lps-mm': 'LPS millimetres, as in ITK and ANTs',
}
