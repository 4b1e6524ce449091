import h5wasm, { Dataset, type File, type Group } from 'h5wasm/node'
import { InputError } from '../../../core/job/input-error.ts'

/** For use inside `runIsolated` only. */
export async function withHdf5<Result>(path: string, work: (file: File) => Result): Promise<Result> {
  // By default a failed read prints a message and returns whatever was in memory.
  ;(await h5wasm.ready).activate_throwing_error_handler()
  const file = new h5wasm.File(path, 'r')
  try {
    return work(file)
  } finally {
    file.close()
  }
}

export function findDataset(group: Group, path: string): Dataset | null {
  const found = path.split('/').reduce<unknown>((parent, name) => {
    const folder = parent as Group | null
    return folder?.keys?.().includes(name) ? folder.get(name) : null
  }, group)
  return found instanceof Dataset ? found : null
}

/** All the numbers of a dataset, which may be a scalar. */
export function numbersIn(dataset: Dataset, maxCount: number): ArrayLike<number | bigint> {
  if (dataset.metadata.total_size > maxCount)
    throw new InputError(
      `${dataset.path} holds ${dataset.metadata.total_size} numbers, which is too large. Use a coarser grid, unless the file is damaged.`,
    )
  if (dataset.metadata.total_size === 0) return []
  const { value } = dataset
  return ArrayBuffer.isView(value) ? value : [Number(value)]
}
