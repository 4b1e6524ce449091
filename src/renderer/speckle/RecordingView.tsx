import { Button, Group, NativeSelect, Stack, Text } from '@mantine/core'
import { IconDownload, IconFolderOpen, IconOval, IconPlayerPlay } from '@tabler/icons-react'
import { useMemo, useState, type ReactNode } from 'react'
import { fileName } from '../../core/cases/guess-roles.ts'
import { cssGradient } from '../../core/display/colour-scales.ts'
import { SIGNALS } from '../../core/speckle/choices.ts'
import { LAYERS, legendLabels, TEXTURE_KEY, type Layer } from '../../core/speckle/display/layers.ts'
import { mapPicture } from '../../core/speckle/display/pictures.ts'
import { estimateInWords, estimateOf } from '../../core/speckle/estimate.ts'
import type { SpeckleMap } from '../../core/speckle/map/map-frame.ts'
import { windowAt } from '../../core/speckle/map/windows.ts'
import { PARAMETER_NAMES, PARAMETERS } from '../../core/speckle/statistics/parameters.ts'
import { useActions } from '../shell/actions.ts'
import { NumberField } from '../shell/fields.tsx'
import { IconButton } from '../shell/IconButton.tsx'
import shared from '../shell/layout.module.css'
import { Note } from '../shell/Section.tsx'
import { FrameView, type Place } from './FrameView.tsx'
import { SidePanel } from './SidePanel.tsx'
import { RECORDING_ACTIONS, toggleEllipse } from './speckle-actions.ts'
import { useSpeckle, type OpenRecording } from './speckle-store.ts'
import { chooseRecording, exportResults, openPhantom, showFrame } from './speckle-work.ts'
import classes from './Speckle.module.css'

const OPACITY = 0.9

function Legend({ layer }: { layer: Layer }): ReactNode {
  return (
    <Stack component="figure" m={0} gap={2} w={220} flex="none" aria-label={`Legend: ${layer.title}`}>
      <div style={{ height: 10, background: cssGradient(layer) }} />
      <Group justify="space-between">
        {legendLabels(layer).map((label) => (
          <Note key={label}>{label}</Note>
        ))}
      </Group>
    </Stack>
  )
}

function readout(map: SpeckleMap | null, place: Place | null): string {
  if (!map || !place) return 'Drag on either picture to draw a region.'
  const at = windowAt(map, ...place)
  if (at < 0 || Number.isNaN(map.predictions.k.value[at])) return 'No estimate here.'
  const estimate = estimateOf(map.predictions, at)
  return PARAMETERS.map((name) => `${PARAMETER_NAMES[name]} ${estimateInWords(name, estimate[name])}`).join(' · ')
}

export function RecordingView({ source, recording }: OpenRecording): ReactNode {
  const { frame, bMode, map, layer, ellipse } = useSpeckle()
  const [hovered, setHovered] = useState<Place | null>(null)
  useActions(RECORDING_ACTIONS)
  const mapped = useMemo(
    () => bMode && map && mapPicture(bMode, recording, map, LAYERS[layer], OPACITY),
    [bMode, recording, map, layer],
  )
  const { signal, samples, lines, frames, spacingMm } = recording
  const size = spacingMm
    ? `${(samples * spacingMm.samples).toFixed(0)} mm deep, ${(lines * spacingMm.lines).toFixed(0)} mm wide`
    : 'no spacing given, so not to scale'
  return (
    <div className={shared.withSide}>
      <div className={shared.toolbar}>
        <IconButton Icon={IconFolderOpen} label="Open a recording" chord="Ctrl+O" onClick={chooseRecording} />
        <IconButton Icon={IconPlayerPlay} label="Open the demo phantom" onClick={openPhantom} />
        <Text component="h2" fw={600} size="sm" truncate>
          {fileName(source.path)}
        </Text>
        <Text size="xs" c="dimmed" flex={1} truncate>
          {SIGNALS[signal]}, {samples} samples × {lines} lines; {size}
        </Text>
        {frames > 1 && (
          <>
            <Note>Frame (0 to {frames - 1})</Note>
            <NumberField
              aria-label="Frame"
              w={64}
              allowDecimal={false}
              min={0}
              max={frames - 1}
              value={frame}
              onChange={showFrame}
            />
          </>
        )}
        <IconButton Icon={IconOval} label="Elliptical region" chord="E" pressed={ellipse} onClick={toggleEllipse} />
        <Button size="xs" variant="default" leftSection={<IconDownload size={16} />} onClick={exportResults}>
          Export
        </Button>
      </div>
      <div className={classes.stage}>
        <Text size="sm" ta="center">
          B-mode, for looking at only
        </Text>
        <Group justify="center" wrap="nowrap">
          <NativeSelect
            size="xs"
            aria-label="Map"
            data={LAYERS.map(({ title }, index) => ({ value: String(index), label: title }))}
            value={layer}
            onChange={({ target }) => useSpeckle.setState({ layer: Number(target.value) })}
          />
          <Legend layer={LAYERS[layer]} />
        </Group>
        <FrameView label="B-mode picture" picture={bMode} extent={recording} onHover={setHovered} />
        <FrameView
          label={mapped ? `Map of ${LAYERS[layer].title}` : 'No map yet'}
          picture={mapped ?? bMode}
          extent={recording}
          onHover={setHovered}
        />
        <Text size="xs" ta="center">
          {readout(map, hovered)}
        </Text>
        <Text size="xs" c="dimmed" ta="center">
          {TEXTURE_KEY}
        </Text>
      </div>
      <SidePanel recording={recording} />
    </div>
  )
}
