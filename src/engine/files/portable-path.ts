import { relative, sep } from 'node:path'

/** A path as it is stored: from `base`, with forward slashes, so that it survives a move and reads the same on every system. */
export const portablePath = (base: string, path: string): string => relative(base, path).replaceAll(sep, '/') || '.'
