import { escape } from 'html-escaper'

/** HTML or SVG that is safe to show. Only the `html` tag makes it. */
class Markup {
  constructor(private readonly source: string) {}

  toString(): string {
    return this.source
  }
}
export type { Markup }

/** Nothing is written for null, undefined and false, so that parts can be conditional. */
export type Content = Markup | string | number | null | undefined | false | readonly Content[]

function write(content: Content): string {
  if (content === null || content === undefined || content === false) return ''
  if (content instanceof Markup) return content.toString()
  return typeof content === 'object' ? content.map(write).join('') : escape(String(content))
}

/** A template whose values are escaped unless they are markup themselves. Quote every attribute. */
export function html(literals: TemplateStringsArray, ...values: Content[]): Markup {
  return new Markup(literals.reduce((source, literal, n) => source + write(values[n - 1]) + literal))
}

/** The same tag, for SVG. */
export const svg = html
