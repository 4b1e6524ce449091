import { DEMO_PHANTOM, scanPhantom } from '../../core/speckle/phantom.ts'
import { writeAtomically } from '../files/write-atomically.ts'
import { unknownExtension } from '../formats/write-options.ts'
import { bytesOf } from '../formats/volumes/sample-types.ts'

/** As a two-channel MetaImage, which PLUS and ITK read too. */
export async function writePhantom(path: string, seed = 0): Promise<void> {
  if (!/\.mha$/i.test(path)) throw unknownExtension(path, '.mha')
  const { samples, lines, frames, spacingMm, values } = scanPhantom(DEMO_PHANTOM, seed)
  const header = [
    'ObjectType = Image',
    'NDims = 3',
    'Comment = A simulated speckle phantom, as IQ',
    'BinaryData = True',
    'BinaryDataByteOrderMSB = False',
    `DimSize = ${samples} ${lines} ${frames}`,
    `ElementSpacing = ${spacingMm!.samples} ${spacingMm!.lines} 1`,
    'ElementNumberOfChannels = 2',
    'ElementType = MET_FLOAT',
    'ElementDataFile = LOCAL',
  ]
  await writeAtomically(path, [`${header.join('\n')}\n`, bytesOf(values)])
}
