import type { Transform } from '../geometry/transform.ts'
import type { Volume } from '../geometry/volume.ts'
import type { LandmarkPair } from '../landmarks/landmarks.ts'
import type { CaseFiles } from './case-files.ts'

/** In the description of a simulated image's header. */
export const SYNTHETIC_LABEL = 'Synthetic, not a patient'

/** Voxels lie in shared memory, so tasks can read them as they are. To send them to another process, `slice()` them. */
export interface LoadedCase {
  /** As given, with the direction that was assumed for a transform filled in. */
  readonly files: CaseFiles
  readonly mri: Volume
  readonly us: Volume
  /** The registration under review. */
  readonly usToMri: Transform
  readonly landmarks: readonly LandmarkPair[]
  readonly warnings: readonly string[]
  /** An image says that it was simulated. */
  readonly synthetic?: boolean
}
