import { RESEARCH_NOTICE } from '../../core/assessment/assessment.ts'
import { SYNTHETIC_LABEL } from '../../core/cases/loaded-case.ts'
import { InputError } from '../../core/job/input-error.ts'

export interface WriteOptions {
  /** One line kept in the file, such as the research notice. NIfTI keeps its first 79 bytes, and CSV none. */
  readonly description?: string
}

/** An image that is made from a simulated one says so too. */
export const imageLabel = ({ synthetic }: { synthetic?: boolean }): WriteOptions => ({
  description: synthetic ? SYNTHETIC_LABEL : RESEARCH_NOTICE,
})

export const descriptionOf = ({ description = '' }: WriteOptions): string => description.replace(/\s+/g, ' ')

export const unknownExtension = (path: string, known: string): InputError =>
  new InputError(`${path}: The name does not say which format to write. End it with ${known}.`)
