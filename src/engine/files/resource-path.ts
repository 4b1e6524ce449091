import { createRequire } from 'node:module'

/** A file that ships in the package's `resources`. */
export const resourcePath = (name: string): string => createRequire(import.meta.url).resolve(`#resources/${name}`)
