import { existsSync, readFileSync, renameSync, writeFileSync } from 'node:fs'
import { isAbsolute, relative, resolve, sep } from 'node:path'
import { z } from 'zod'

const rememberedSchema = z.object({ version: z.literal(1), paths: z.record(z.string(), z.array(z.string())) })

export function isInside(folder: string, path: string): boolean {
  const route = relative(folder, path)
  return !isAbsolute(route) && route.split(sep)[0] !== '..'
}

/** The files and folders that the user has chosen. The window can reach these, what they contain, and nothing else. */
export class ChosenPaths {
  private readonly roots = new Set<string>()

  constructor(private readonly rememberedFile: string) {}

  add(paths: readonly string[]): string[] {
    const absolute = paths.map((path) => resolve(path))
    for (const path of absolute) this.roots.add(path)
    return absolute
  }

  includes(path: string): boolean {
    return isAbsolute(path) && (this.roots.has(path) || [...this.roots].some((root) => isInside(root, path)))
  }

  remember(name: string, paths: readonly string[]): void {
    const all = { ...this.remembered(), [name]: paths.filter((path) => this.includes(path)) }
    const draft = `${this.rememberedFile}.draft`
    writeFileSync(draft, JSON.stringify({ version: 1, paths: all }), { flush: true })
    renameSync(draft, this.rememberedFile)
  }

  recall(name: string): string[] {
    return this.add((this.remembered()[name] ?? []).filter(existsSync))
  }

  private remembered(): Record<string, string[]> {
    try {
      return rememberedSchema.parse(JSON.parse(readFileSync(this.rememberedFile, 'utf8'))).paths
    } catch {
      return {}
    }
  }
}
