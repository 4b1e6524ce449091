import { Button, Group, Text } from '@mantine/core'
import type { ReactNode } from 'react'
import { DEFAULT_OVERLAP_PERCENT } from '../../core/speckle/choices.ts'
import { compare } from '../../core/speckle/estimate.ts'
import type { RecordingInfo } from '../../core/speckle/signal/recording.ts'
import { PARAMETER_NAMES, PARAMETERS } from '../../core/speckle/statistics/parameters.ts'
import { NumberField } from '../shell/fields.tsx'
import { Section } from '../shell/Section.tsx'
import { Cautions, RegionPanel } from './RegionPanel.tsx'
import { REGION_NAMES, useSpeckle } from './speckle-store.ts'
import { remap } from './speckle-work.ts'
import classes from './Speckle.module.css'

const AXIS_LABELS = { samples: 'Samples', lines: 'Lines' }

function WindowPanel({ recording }: { recording: RecordingInfo }): ReactNode {
  const { settings, map, mapFault } = useSpeckle()
  const window = settings.window ?? map?.window
  const reset = (
    <Button size="compact-xs" variant="default" onClick={() => remap({})}>
      Automatic
    </Button>
  )
  return (
    <Section title="Sliding window" aside={reset}>
      <Group grow gap={8}>
        {(['samples', 'lines'] as const).map((axis) => (
          <NumberField
            key={axis}
            label={AXIS_LABELS[axis]}
            disabled={!window}
            allowDecimal={false}
            min={1}
            max={recording[axis]}
            value={window?.[axis] ?? 0}
            onChange={(length) => remap({ ...settings, window: { ...window!, [axis]: length } })}
          />
        ))}
        <NumberField
          label="Overlap, %"
          min={0}
          max={99}
          value={settings.overlapPercent ?? DEFAULT_OVERLAP_PERCENT}
          onChange={(overlapPercent) => remap({ window, overlapPercent })}
        />
      </Group>
      <Cautions messages={[mapFault, ...recording.warnings, ...(map?.warnings ?? [])]} />
    </Section>
  )
}

export function SidePanel({ recording }: { recording: RecordingInfo }): ReactNode {
  const regions = useSpeckle((state) => state.regions)
  const [first, second] = REGION_NAMES.map((name) => regions[name]?.found?.estimates[0])
  return (
    <aside className={classes.side} aria-label="Measurements">
      <WindowPanel recording={recording} />
      {first && second && (
        <Section title="B against A">
          {PARAMETERS.map((name) => (
            <Text key={name} size="sm">
              <b>{PARAMETER_NAMES[name]}</b>: {compare(first, second)[name]}
            </Text>
          ))}
        </Section>
      )}
      {REGION_NAMES.map((name) => (
        <RegionPanel key={name} name={name} />
      ))}
    </aside>
  )
}
