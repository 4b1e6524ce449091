import { basename } from 'node:path'
import { InputError } from '../../core/job/input-error.ts'

const DAMAGED = 'The compressed data is damaged, or fails its checksum. Copy or export the file again.'

export const TRUNCATED = 'The file is truncated: it ends before its data does. Copy or export it again.'

const CAUSES: Record<string, string> = {
  ENOENT: 'The file was not found. Check the path.',
  ENOTDIR: 'A part of this path is a file, where a folder is needed. Check the path.',
  EEXIST: 'A part of this path is a file, where a folder is needed. Check the path.',
  EISDIR: 'This is a folder, where a file is needed.',
  ELOOP: 'Its symbolic links form a loop. Give the path of the file itself.',
  ENAMETOOLONG: 'The path is too long. Use a shorter one.',
  EACCES: 'Permission is denied: it is unreadable, or its folder is read-only. Change that, or choose another place.',
  EPERM: 'Permission is denied, or another program has it open. Change that, or choose another place.',
  EBUSY: 'Another program has it open. Close it there and try again.',
  EROFS: 'The disk is read-only. Choose another folder.',
  ENOSPC: 'The disk is full. Free some space or choose another folder.',
  EDQUOT: 'Your disk quota is used up. Free some space or choose another folder.',
  EFBIG: 'The file is too large for this disk. Choose another folder.',
  EIO: 'The disk reported a fault. Check the drive or its connection.',
  Z_BUF_ERROR: TRUNCATED,
  Z_DATA_ERROR: DAMAGED,
  Z_NEED_DICT: DAMAGED,
}

/** Runs work on a file. Its input errors gain the file's name, and the system's errors become input errors. */
export async function aboutFile<Result>(path: string, work: () => Promise<Result>): Promise<Result> {
  try {
    return await work()
  } catch (error) {
    if (error instanceof InputError) {
      if (!error.message.startsWith(`${path}: `)) error.message = `${path}: ${error.message}`
      throw error
    }
    const cause = CAUSES[(error as NodeJS.ErrnoException | undefined)?.code ?? '']
    throw cause ? new InputError(`${path}: ${cause}`, { cause: error }) : error
  }
}

export function warningsAbout(path: string, warnings: readonly string[] = []): string[] {
  return warnings.map((warning) => `${basename(path)}: ${warning}`)
}
