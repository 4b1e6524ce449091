/** Over five times the largest RESECT ultrasound. A vector counts as three. */
export const MAX_VOXELS = 500e6
export const MAX_LANDMARKS = 100_000
export const MAX_LANDMARK_FILE_MB = 20
export const MAX_TRANSFORM_FILE_MB = 100
export const MAX_DICOM_FILES = 20_000
/** No position in a scanner's or tracker's frame comes near this. */
export const MAX_COORDINATE_MM = 1e6
