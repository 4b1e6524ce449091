import { InputError } from '../../core/job/input-error.ts'

export interface WriteOptions {
  /** One line kept in the file, such as the research notice. NIfTI keeps its first 79 bytes, and CSV none. */
  readonly description?: string
}

export const descriptionOf = ({ description = '' }: WriteOptions): string => description.replace(/\s+/g, ' ')

export const unknownExtension = (path: string, known: string): InputError =>
  new InputError(`${path}: The name does not say which format to write. End it with ${known}.`)
