import type { ReactNode } from 'react'
import type { Markup } from '../../core/display/markup.ts'

/** Shows a plot of `core/display`, whose markup has every value escaped. */
export function Plot({ markup }: { markup: Markup }): ReactNode {
  return <div className="plot" dangerouslySetInnerHTML={{ __html: markup.toString() }} />
}
