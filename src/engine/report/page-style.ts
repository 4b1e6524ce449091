import { html } from '../../core/display/markup.ts'

export const PAGE_STYLE = html`<style>
@page { size: A4; margin: 14mm; @bottom-right { content: counter(page) ' / ' counter(pages); font: 9px system-ui, sans-serif; } }
* { box-sizing: border-box; print-color-adjust: exact; }
body { max-width: 960px; margin: 0 auto; padding: 32px 24px; background: #fff; color: #1b1f24; font: 15px/1.5 system-ui, sans-serif; overflow-wrap: break-word; }
h1 { margin: 0; font-size: 1.75em; line-height: 1.2; }
h2 { margin: 1.8em 0 0.6em; padding-bottom: 0.2em; border-bottom: 1px solid #d0d7de; font-size: 1.2em; }
h3 { margin: 1.2em 0 0.3em; font-size: 1em; }
h2, h3 { break-after: avoid; }
p, ul { margin: 0.5em 0; }
code { font: 0.85em ui-monospace, monospace; overflow-wrap: anywhere; }
table { width: 100%; margin: 0.6em 0; border-collapse: collapse; font-size: 0.9em; }
th, td { padding: 0.3em 0.6em; border-bottom: 1px solid #e3e7eb; text-align: left; vertical-align: top; }
th { border-color: #8c959f; vertical-align: bottom; }
td.text { white-space: pre-line; }
.number { text-align: right; font-variant-numeric: tabular-nums; }
td.number { white-space: nowrap; }
tr, figure, .plot { break-inside: avoid; }
figure { margin: 1em 0; }
dl { display: grid; grid-template-columns: max-content 1fr; gap: 0.2em 1.5em; margin: 0.6em 0; }
dd { margin: 0; min-width: 0; }
dt, .muted, .product { color: #57606a; }
.product { margin: 0; font-size: 0.8em; font-weight: 600; letter-spacing: 0.08em; text-transform: uppercase; }
.notice { padding: 0.4em 0.8em; border-left: 4px solid #57606a; background: #f3f5f7; }
.plots { display: grid; grid-template-columns: repeat(auto-fill, minmax(320px, 1fr)); align-items: start; gap: 1em 2em; margin: 1em 0; }
.plot { max-width: 100%; height: auto; }
@media print { body { max-width: none; padding: 0; font-size: 11px; } }
</style>`
