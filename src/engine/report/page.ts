import manifest from '#package' with { type: 'json' }
import { RESEARCH_NOTICE } from '../../core/assessment/assessment.ts'
import { html, type Content, type Markup } from '../../core/display/markup.ts'
import { PAGE_STYLE } from './page-style.ts'

export interface Page {
  readonly title: string
  readonly subtitle?: Content
  /** Styles of the page's own. */
  readonly head?: Content
  readonly body: Content
}

/** A whole HTML file that needs nothing beside it, and whose policy lets it run and fetch nothing. */
export function htmlPage({ title, subtitle, head, body }: Page): string {
  return html`<!doctype html>
    <html lang="en-GB">
      <head>
        <meta charset="utf-8" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'" />
        <title>${title}</title>
        ${PAGE_STYLE}${head}
      </head>
      <body>
        <header>
          <p class="product">${manifest.productName} ${manifest.version}</p>
          <h1>${title}</h1>
          ${subtitle && html`<p class="muted">${subtitle}</p>`}
          <p class="notice">${RESEARCH_NOTICE}</p>
        </header>
        <main>${body}</main>
      </body>
    </html>`.toString()
}

export function section(title: string, ...content: Content[]): Markup {
  return html`<section><h2>${title}</h2>${content}</section>`
}

export const paragraph = (...content: Content[]): Markup => html`<p>${content}</p>`

export function list(items: readonly Content[]): Content {
  return items.length > 0 && html`<ul>${items.map((item) => html`<li>${item}</li>`)}</ul>`
}

/** Plots side by side, as many as fit. */
export const plotRow = (...plots: Content[]): Markup => html`<div class="plots">${plots}</div>`

export interface Column<Row> {
  readonly heading: string
  readonly cell: (row: Row) => Content
  /** Aligned to the right. */
  readonly numeric?: boolean
}

export function table<Row>(rows: readonly Row[], columns: readonly Column<Row>[]): Markup {
  const kind = ({ numeric }: Column<Row>): string => (numeric ? 'number' : 'text')
  const headings = columns.map((column) => html`<th scope="col" class="${kind(column)}">${column.heading}</th>`)
  const cells = (row: Row): Content =>
    columns.map((column) => html`<td class="${kind(column)}">${column.cell(row)}</td>`)
  return html`<table><thead><tr>${headings}</tr></thead><tbody>${rows.map((row) => html`<tr>${cells(row)}</tr>`)}</tbody></table>`
}

/** Names with their values. A fact with no value is left out. */
export function facts(entries: readonly (readonly [name: string, value: Content])[]): Markup {
  return html`<dl>${entries.map(([name, value]) => (value || value === 0) && html`<dt>${name}</dt><dd>${value}</dd>`)}</dl>`
}
