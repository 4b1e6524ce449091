import { column } from '../../../core/geometry/affine.ts'
import type { Volume } from '../../../core/geometry/volume.ts'
import { gzipped } from '../../files/gzipped.ts'
import { flipWorld } from '../lps.ts'
import { bytesOf, sampleTypeOf } from './sample-types.ts'

export async function* formatNrrd(volume: Volume, description: string): AsyncGenerator<string | Uint8Array> {
  const voxelToLps = flipWorld(volume.voxelToRas)
  const [x, y, z, origin] = [0, 1, 2, 3].map((index) => `(${column(voxelToLps, index).join()})`)
  const lines = [
    'NRRD0004',
    `# ${description}`,
    `type: ${sampleTypeOf(volume.voxels).replace('float32', 'float')}`,
    'dimension: 3',
    'space: left-posterior-superior',
    `sizes: ${volume.size.join(' ')}`,
    `space directions: ${x} ${y} ${z}`,
    'kinds: domain domain domain',
    'endian: little',
    'encoding: gzip',
    `space origin: ${origin}`,
  ]
  yield `${lines.join('\n')}\n\n`
  yield* gzipped([bytesOf(volume.voxels)])
}
