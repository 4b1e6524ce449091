import { statSync } from 'node:fs'
import { InputError } from '../../../core/job/input-error.ts'
import { findDataset, numbersIn, withHdf5 } from '../isolation/hdf5.ts'
import { MAX_VOXELS } from '../limits.ts'
import { MAX_DEFLATE_RATIO } from '../volumes/check-promise.ts'
import { numbersOf } from '../volumes/sample-types.ts'
import type { ItkPart } from './itk-parts.ts'

/** A dataset passes whole through the library's 2 GB of memory. */
const MAX_PARAMETERS = MAX_VOXELS / 4

export function decodeItkHdf5(path: string): Promise<ItkPart[]> {
  const maxCount = Math.min(MAX_PARAMETERS, (statSync(path).size * MAX_DEFLATE_RATIO) / 4)
  return withHdf5(path, (file) => {
    const parts: ItkPart[] = []
    for (let type; (type = findDataset(file, `TransformGroup/${parts.length}/TransformType`));) {
      const numbers = (name: string): ArrayLike<number> | undefined => {
        // ITK 4 misspelt the prefix.
        const [dataset] = ['Transform', 'Tranform'].flatMap(
          (prefix) => findDataset(file, `TransformGroup/${parts.length}/${prefix}${name}`) ?? [],
        )
        const values = dataset && numbersIn(dataset, maxCount)
        return values instanceof Float32Array || values instanceof Float64Array ? values : values && numbersOf(values)
      }
      const name = [type.json_value].flat().find((value) => typeof value === 'string') ?? ''
      parts.push({ type: name, parameters: numbers('Parameters'), fixed: numbers('FixedParameters') })
    }
    if (parts.length === 0)
      throw new InputError('This HDF5 file holds no ITK transform. Check that it is the right file.')
    return parts
  })
}
