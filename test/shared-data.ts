import { existsSync } from 'node:fs'
import { resolve } from 'node:path'

const root = resolve(process.env.SHIFTSCOPE_TEST_DATA ?? resolve(import.meta.dirname, '../../shared/data'))

export const dataPath = (...parts: string[]): string => resolve(root, ...parts)
export const hasData = (...parts: string[]): boolean => existsSync(dataPath(...parts))
