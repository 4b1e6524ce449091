import { Badge, Button, SegmentedControl, Text } from '@mantine/core'
import {
  IconChecklist,
  IconCurrentLocation,
  IconMaximize,
  IconPlugConnected,
  IconPlugConnectedX,
} from '@tabler/icons-react'
import type { ReactNode } from 'react'
import { connectionCheck } from '../../core/live/readiness.ts'
import { choices } from '../shell/choices.ts'
import { NumberField } from '../shell/fields.tsx'
import { IconButton } from '../shell/IconButton.tsx'
import { STAGE_NAMES, toggleChecking, toggleFullScreen } from './theatre-actions.ts'
import { configure, endTheatre, useTheatre } from './theatre-store.ts'
import classes from './Theatre.module.css'
import { toggleFollowing, useTool } from './tool-store.ts'

function Connection(): ReactNode {
  const sources = useTheatre((state) => state.sources)
  const isReplay = useTheatre(({ source }) => source?.kind === 'replay')
  if (isReplay) return <Badge color="dark.4">Replay, not live</Badge>
  if (!sources) return null
  const { standing, text } = connectionCheck(sources)
  const Icon = standing === 'ready' ? IconPlugConnected : IconPlugConnectedX
  return (
    <output className={classes.connection} aria-label="Connection" data-standing={standing} title={text}>
      <Icon size={20} />
      <span>{text}</span>
    </output>
  )
}

export function Controls(): ReactNode {
  const { stage, toleranceMm } = useTheatre(({ settings }) => settings)
  const checking = useTheatre((state) => state.checking)
  const synthetic = useTheatre(({ session }) => session?.mri?.synthetic)
  const following = useTool((tool) => tool.following)
  const hasTool = useTool(({ reading }) => reading !== null)
  return (
    <div className={classes.controls}>
      <Connection />
      {synthetic && (
        <Badge color="dark.4" flex="none">
          Synthetic, not a patient
        </Badge>
      )}
      <Text size="xs" c="dimmed" ml="auto">
        Next sweep
      </Text>
      <SegmentedControl
        aria-label="Stage of the next sweep"
        flex="none"
        data={choices(STAGE_NAMES)}
        value={stage}
        onChange={(next) => configure({ stage: next })}
      />
      <Text size="xs" c="dimmed">
        Tolerance
      </Text>
      <NumberField
        aria-label="Tolerance in millimetres"
        {...{ w: 64, min: 0.5, max: 20, step: 0.5, flex: 'none' }}
        value={toleranceMm}
        onChange={(mm) => configure({ toleranceMm: mm })}
      />
      <IconButton
        Icon={IconCurrentLocation}
        label="Follow the tool"
        chord="T"
        pressed={hasTool && following}
        disabled={!hasTool}
        onClick={toggleFollowing}
      />
      <IconButton Icon={IconChecklist} label="Check the set-up" chord="C" pressed={checking} onClick={toggleChecking} />
      <IconButton Icon={IconMaximize} label="Full screen" chord="F" onClick={toggleFullScreen} />
      <Button size="xs" variant="default" flex="none" onClick={endTheatre}>
        End session
      </Button>
    </div>
  )
}
