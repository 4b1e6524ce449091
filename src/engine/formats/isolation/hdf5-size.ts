import { InputError } from '../../../core/job/input-error.ts'
import { TRUNCATED } from '../../files/about-file.ts'

const SIGNATURE = Buffer.from('\x89HDF\r\n\x1a\n', 'latin1')
/** Where each version of the superblock keeps the size of an address, and where its addresses begin. */
const SUPERBLOCKS = [
  [13, 24],
  [13, 28],
  [9, 12],
  [9, 12],
]

export const HDF5_PREFIX_BYTES = 64

export const isHdf5 = (prefix: Buffer): boolean => prefix.subarray(0, SIGNATURE.length).equals(SIGNATURE)

/** The length that an HDF5 file says it has. The library's own complaint about a short file names no cause. */
export function promisedHdf5Bytes(prefix: Buffer): number {
  if (prefix.length < HDF5_PREFIX_BYTES) throw new InputError(TRUNCATED)
  const [widthAt, addressesAt] = SUPERBLOCKS[prefix[SIGNATURE.length]] ?? []
  const width = prefix[widthAt]
  if (width !== 4 && width !== 8) throw new InputError('Its HDF5 header is damaged. Copy or export the file again.')
  const endOfFileAt = addressesAt + 2 * width
  return width === 8 ? Number(prefix.readBigUInt64LE(endOfFileAt)) : prefix.readUInt32LE(endOfFileAt)
}
