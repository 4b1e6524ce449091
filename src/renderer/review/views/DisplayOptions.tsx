import {
  Button,
  Group,
  Input,
  Popover,
  RangeSlider,
  SegmentedControl,
  SimpleGrid,
  Slider,
  Stack,
  Switch,
} from '@mantine/core'
import { IconAdjustmentsHorizontal } from '@tabler/icons-react'
import { useMemo, type ReactNode } from 'react'
import { defaultWindowLevel } from '../../../core/display/window-level.ts'
import { choices } from '../../shell/choices.ts'
import { useCase } from '../case/case-store.ts'
import { ALIGNMENTS, resetWindowLevels, setWindowLevel, SWITCHES, useDisplay } from './display-store.ts'

function GreyRange({ image, name }: { image: 'mri' | 'us'; name: string }): ReactNode {
  const volume = useCase(({ images }) => images[image])
  const usual = useMemo(() => defaultWindowLevel(volume), [volume])
  const { window, level } = useDisplay(({ windowLevels }) => windowLevels[image])
  const rounded = (value: number): number => Number(value.toPrecision(3))
  // The slider counts hundredths of the usual window, whatever the image's units.
  const valueAt = (step: number): number => usual.level + (step * usual.window) / 100
  const stepOf = (value: number): number => Math.round((100 * (value - usual.level)) / usual.window)
  return (
    <Input.Wrapper labelElement="div" label={`${name}: window ${rounded(window)}, level ${rounded(level)}`}>
      <RangeSlider
        size="sm"
        color="steel.5"
        min={-80}
        max={150}
        minRange={2}
        label={null}
        thumbFromLabel={`${name} black point`}
        thumbToLabel={`${name} white point`}
        value={[stepOf(level - window / 2), stepOf(level + window / 2)]}
        onChange={([black, white]) =>
          setWindowLevel(image, { window: valueAt(white) - valueAt(black), level: valueAt((black + white) / 2) })
        }
      />
    </Input.Wrapper>
  )
}

function Options(): ReactNode {
  const display = useDisplay()
  return (
    <Stack gap="sm">
      <Input.Wrapper labelElement="div" label="Planes follow">
        <SegmentedControl
          fullWidth
          aria-label="Planes follow"
          data={choices(ALIGNMENTS)}
          value={display.alignment}
          onChange={(alignment) => useDisplay.setState({ alignment })}
        />
      </Input.Wrapper>
      <SegmentedControl
        aria-label="Convention"
        data={choices({ radiological: 'Radiological', neurological: 'Neurological' })}
        value={display.convention}
        onChange={(convention) => useDisplay.setState({ convention })}
      />
      <GreyRange image="mri" name="MRI" />
      <GreyRange image="us" name="Ultrasound" />
      <Group justify="end" mt={-6}>
        <Button variant="default" size="compact-xs" onClick={resetWindowLevels}>
          Reset both
        </Button>
      </Group>
      <Input.Wrapper labelElement="div" label="Overlay opacity">
        <Slider
          min={0.1}
          max={1}
          step={0.05}
          label={null}
          thumbLabel="Overlay opacity"
          value={display.overlayOpacity}
          onChange={(overlayOpacity) => useDisplay.setState({ overlayOpacity })}
        />
      </Input.Wrapper>
      <SimpleGrid cols={2} verticalSpacing="xs" mt={4}>
        {SWITCHES.map(({ name, label }) => (
          <Switch
            key={name}
            size="xs"
            label={label}
            checked={display[name]}
            onChange={({ target }) => useDisplay.setState({ [name]: target.checked })}
          />
        ))}
      </SimpleGrid>
    </Stack>
  )
}

export function DisplayOptions(): ReactNode {
  return (
    <Popover width={360} position="bottom-end" trapFocus returnFocus shadow="md">
      <Popover.Target>
        <Button
          variant="default"
          size="xs"
          flex="none"
          leftSection={<IconAdjustmentsHorizontal size={16} stroke={1.5} />}
        >
          Display
        </Button>
      </Popover.Target>
      <Popover.Dropdown>
        <Options />
      </Popover.Dropdown>
    </Popover>
  )
}
