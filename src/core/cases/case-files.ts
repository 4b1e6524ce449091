import { z } from 'zod'
import { COORDINATE_SPACES, FIELD_UNITS, LANDMARK_ORDERS, TRANSFORM_DIRECTIONS } from './choices.ts'

const path = z.string().min(1)

/** The files of one case, and what the user has said about them. Each field is also a command-line option. */
export const CaseFiles = z.object({
  mri: path,
  us: path,
  /** The UID or number of a DICOM series, where a folder holds several. */
  mriSeries: z.string().optional(),
  usSeries: z.string().optional(),
  /** One file of pairs. Or give `mriLandmarks` and `usLandmarks`. */
  landmarks: path.optional(),
  mriLandmarks: path.optional(),
  usLandmarks: path.optional(),
  /** For files that do not state it. */
  landmarkSpace: z.enum(COORDINATE_SPACES).optional(),
  /** For files of pairs that do not state it. By default the MRI's point is first. */
  landmarkOrder: z.enum(LANDMARK_ORDERS).optional(),
  /** The registration under review. Without it the headers decide. */
  transform: path.optional(),
  /** Which way the file maps points. By default, as its format has it. */
  transformDirection: z.enum(TRANSFORM_DIRECTIONS).optional(),
  /** For a bare matrix. RAS by default. */
  matrixSpace: z.enum(COORDINATE_SPACES).optional(),
  /** For a displacement field that does not state them. */
  fieldUnits: z.enum(FIELD_UNITS).optional(),
})
export type CaseFiles = z.infer<typeof CaseFiles>

/** The fields that hold paths. */
export const PATH_FIELDS = ['mri', 'us', 'landmarks', 'mriLandmarks', 'usLandmarks', 'transform'] as const

export const inputPaths = (files: CaseFiles): string[] => PATH_FIELDS.flatMap((field) => files[field] ?? [])
