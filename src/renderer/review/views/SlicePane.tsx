import type { CSSProperties, ReactNode } from 'react'
import { useShallow } from 'zustand/react/shallow'
import { Layer } from '../../viewer/Layer.tsx'
import { SliceView } from '../../viewer/SliceView.tsx'
import { useCase, usToPatientOf } from '../case/case-store.ts'
import { navigation, useDisplay, usePlanes, type Content, type Display } from './display-store.ts'
import { Marks } from './Marks.tsx'
import { MaximiseButton, toggleMaximised } from './MaximiseButton.tsx'
import { TOOLS } from './tools.ts'
import type { Painters } from './use-painters.ts'
import classes from './views.module.css'

const CONTENT_TITLES = { mri: 'MRI', us: 'Ultrasound', fusion: 'Fusion' }

function ultrasoundStyle(fusion: Display['fusion'], mix: number): CSSProperties {
  const squaresPx = 2 * Math.round(16 + 64 * mix)
  switch (fusion) {
    case 'blend':
      return { opacity: mix }
    case 'checkerboard':
      return { mask: `repeating-conic-gradient(#000 0 25%, transparent 0 50%) center / ${squaresPx}px ${squaresPx}px` }
    case 'swipe':
      return { clipPath: `inset(0 0 0 ${100 * mix}%)` }
    case 'flicker':
      return { animationDuration: `${2 - 1.3 * mix}s` }
    case 'edges':
      return {}
  }
}

function Fusion({ painters }: { painters: Painters }): ReactNode {
  const [fusion, mix] = useDisplay(useShallow((display) => [display.fusion, display.mix] as const))
  return (
    <>
      <Layer name="mri" paint={painters.mri} />
      <Layer
        name="us"
        paint={painters.us}
        style={ultrasoundStyle(fusion, mix)}
        className={fusion === 'flicker' ? classes.flicker : ''}
      />
      {fusion === 'swipe' && <div className={classes.swipe} style={{ left: `${100 * mix}%` }} />}
      {painters.overlay && <Layer name="overlay" paint={painters.overlay} unhurried />}
      {fusion === 'edges' && <Layer name="edges" paint={painters.edges} style={{ opacity: 0.3 + 0.7 * mix }} />}
      {painters.contour && <Layer name="contour" paint={painters.contour} unhurried />}
      {painters.arrows && <Layer name="arrows" paint={painters.arrows} unhurried />}
    </>
  )
}

export function SlicePane({
  plane,
  content,
  painters,
}: {
  plane: number
  content: Content
  painters: Painters
}): ReactNode {
  const axes = usePlanes()[plane]
  const toPatient = useCase(usToPatientOf)
  const [tool, crosshair, marks, layout] = useDisplay(
    useShallow((d) => [d.tool, d.crosshair, d.marks, d.layout] as const),
  )
  const pane = { plane, content }
  const title = layout === 'side-by-side' ? `${CONTENT_TITLES[content]}, ${axes.name.toLowerCase()}` : axes.name
  return (
    <SliceView
      {...{ title, axes, navigation, toPatient, crosshair }}
      tool={TOOLS[tool].inView(content)}
      pointer={tool === 'nudge' || tool === 'window' ? 'move' : undefined}
      controls={<MaximiseButton pane={pane} title={title} />}
      onEnter={() => useDisplay.setState({ active: pane })}
      onDoubleClick={() => tool === 'cursor' && toggleMaximised(pane)}
    >
      {content === 'fusion' ? <Fusion painters={painters} /> : <Layer name={content} paint={painters[content]} />}
      {marks && painters.tumour && <Layer name="tumour" paint={painters.tumour} />}
      {marks && <Marks content={content} />}
    </SliceView>
  )
}
