import type { ReactNode } from 'react'
import { useShallow } from 'zustand/react/shallow'
import { useGraphics } from '../../viewer/graphics.ts'
import { useDisplay, type Display, type Pane } from './display-store.ts'
import { SlicePane } from './SlicePane.tsx'
import { SpacePane } from './SpacePane.tsx'
import { usePainters } from './use-painters.ts'
import classes from './views.module.css'

function panesOf(layout: Display['layout'], firstPlane: number): Pane[] {
  if (layout === 'four-up') return [0, 1, 2, 0].map((plane, place) => ({ plane, content: place < 3 ? 'fusion' : '3d' }))
  return [firstPlane, (firstPlane + 1) % 3].flatMap((plane) =>
    (['mri', 'us', 'fusion'] as const).map((content) => ({ plane, content })),
  )
}

export function ViewGrid(): ReactNode {
  const painters = usePainters()
  const generation = useGraphics((graphics) => graphics.generation)
  const [layout, firstPlane, only] = useDisplay(
    useShallow((d) => [d.layout, d.firstPlane, d.maximised && d.active] as const),
  )
  return (
    <div className={classes.grid} data-layout={only ? 'single' : layout}>
      {(only ? [only] : panesOf(layout, firstPlane)).map(({ plane, content }) =>
        content === '3d' ? (
          <SpacePane key={generation} painters={painters} />
        ) : (
          <SlicePane key={`${content} ${plane}`} {...{ plane, content, painters }} />
        ),
      )}
    </div>
  )
}
