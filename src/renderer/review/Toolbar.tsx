import { Divider, Group, NativeSelect, Slider } from '@mantine/core'
import {
  IconArrowBackUp,
  IconArrowForwardUp,
  IconArrowsMove,
  IconColumns3,
  IconContrast,
  IconFocusCentered,
  IconLayoutGrid,
  IconMapPin,
  IconPointer,
  IconRotate3d,
  IconRulerMeasure,
  IconTarget,
  type Icon,
} from '@tabler/icons-react'
import type { ReactNode } from 'react'
import { fileName } from '../../core/cases/guess-roles.ts'
import { choices } from '../shell/choices.ts'
import { IconButton } from '../shell/IconButton.tsx'
import shared from '../shell/layout.module.css'
import { OpenedTitle } from '../shell/OpenedTitle.tsx'
import { redo, undo, useCase } from './case/case-store.ts'
import { WAYS_IN } from './case/Welcome.tsx'
import {
  fitViews,
  FUSIONS,
  LAYOUTS,
  nextPlanes,
  OVERLAYS,
  setLayout,
  useDisplay,
  type Display,
  type ToolName,
} from './views/display-store.ts'
import { DisplayOptions } from './views/DisplayOptions.tsx'
import { pickTool, TOOLS } from './views/tools.ts'

const TOOL_ICONS: Record<ToolName, Icon> = {
  cursor: IconPointer,
  window: IconContrast,
  ruler: IconRulerMeasure,
  target: IconTarget,
  landmark: IconMapPin,
  nudge: IconArrowsMove,
}

const MIX_LABELS: Record<Display['fusion'], string> = {
  blend: 'Ultrasound opacity',
  checkerboard: 'Size of the squares',
  swipe: 'Position of the swipe',
  flicker: 'Speed of the flicker',
  edges: 'Opacity of the edges',
}

function CaseTitle(): ReactNode {
  const name = useCase(({ work }) => work.name)
  const { mri, us } = useCase(({ images }) => images.files)
  const detail = `${fileName(mri)} · ${fileName(us)}`
  return <OpenedTitle ways={WAYS_IN.toReversed()} name={name} detail={detail} tooltip={`${mri}\n${us}`} />
}

export function Toolbar(): ReactNode {
  const { layout, maximised, tool, fusion, mix, overlay } = useDisplay()
  const canUndo = useCase(({ past }) => past.length > 0)
  const canRedo = useCase(({ future }) => future.length > 0)
  return (
    <div className={shared.toolbar}>
      <CaseTitle />
      <Group gap={2} wrap="nowrap">
        <IconButton Icon={IconArrowBackUp} label="Undo" chord="Ctrl+Z" disabled={!canUndo} onClick={undo} />
        <IconButton Icon={IconArrowForwardUp} label="Redo" chord="Ctrl+Y" disabled={!canRedo} onClick={redo} />
        <Divider orientation="vertical" m={6} />
        {(Object.keys(TOOLS) as ToolName[]).map((name) => (
          <IconButton
            key={name}
            Icon={TOOL_ICONS[name]}
            label={TOOLS[name].label}
            chord={TOOLS[name].key}
            pressed={tool === name}
            onClick={() => pickTool(name)}
          />
        ))}
        <Divider orientation="vertical" m={6} />
        <IconButton
          Icon={IconLayoutGrid}
          label={LAYOUTS['four-up']}
          chord="1"
          pressed={layout === 'four-up'}
          onClick={() => setLayout('four-up')}
        />
        <IconButton
          Icon={IconColumns3}
          label={LAYOUTS['side-by-side']}
          chord="2"
          pressed={layout === 'side-by-side'}
          onClick={() => setLayout('side-by-side')}
        />
        <IconButton
          Icon={IconRotate3d}
          label="Next plane"
          chord="P"
          disabled={layout === 'four-up' && !maximised}
          onClick={nextPlanes}
        />
        <IconButton Icon={IconFocusCentered} label="Fit the sweep" chord="R" onClick={fitViews} />
        <Divider orientation="vertical" m={6} />
      </Group>
      <NativeSelect
        size="xs"
        flex="none"
        aria-label="Fusion"
        data={choices(FUSIONS)}
        value={fusion}
        onChange={({ target }) => useDisplay.setState({ fusion: target.value as Display['fusion'] })}
      />
      <Slider
        w={96}
        flex="none"
        min={0}
        max={1}
        step={0.01}
        label={null}
        title={MIX_LABELS[fusion]}
        thumbLabel={MIX_LABELS[fusion]}
        value={mix}
        onChange={(value) => useDisplay.setState({ mix: value })}
      />
      <NativeSelect
        size="xs"
        flex="none"
        aria-label="Overlay"
        data={choices(OVERLAYS)}
        value={overlay}
        onChange={({ target }) => useDisplay.setState({ overlay: target.value as Display['overlay'] })}
      />
      <DisplayOptions />
    </div>
  )
}
