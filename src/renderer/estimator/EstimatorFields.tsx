import { Button, Group, SegmentedControl, Text } from '@mantine/core'
import { IconX } from '@tabler/icons-react'
import type { ReactNode } from 'react'
import { fileName } from '../../core/cases/guess-roles.ts'
import { ESTIMATOR_WORDS } from '../../core/display/verdict-look.ts'
import { choices } from '../shell/choices.ts'
import { IconButton } from '../shell/IconButton.tsx'
import { chooseCalibration, chooseModel, dropCalibration, setMethod, useMethod } from './method-store.ts'

/** A part of the estimator that is shipped, or the user's `own`. */
function Replaceable({
  noun,
  own,
  choose,
  drop,
}: {
  noun: string
  own?: string
  choose: () => void
  drop: () => void
}): ReactNode {
  return (
    <Group gap={4} wrap="nowrap">
      <Text size="sm" flex={1} lineClamp={2} title={own}>
        {own ?? `The shipped ${noun}`}
      </Text>
      {own && <IconButton small Icon={IconX} label={`Use the shipped ${noun}`} onClick={drop} />}
      <Button size="xs" variant="default" aria-label={`Choose a ${noun}`} onClick={choose}>
        Choose…
      </Button>
    </Group>
  )
}

export function CalibrationField(): ReactNode {
  const mm = useMethod(({ calibratedMm }) => calibratedMm)
  const own = mm === undefined ? undefined : `The site’s calibration, ${mm} mm`
  return <Replaceable noun="calibration" own={own} choose={chooseCalibration} drop={dropCalibration} />
}

export function EstimatorFields(): ReactNode {
  const { estimator, model } = useMethod()
  return (
    <>
      <SegmentedControl
        aria-label="Estimator"
        data={choices(ESTIMATOR_WORDS)}
        value={estimator}
        onChange={(chosen) => setMethod({ estimator: chosen })}
      />
      {estimator === 'matching' ? (
        <CalibrationField />
      ) : (
        <Replaceable
          noun="model"
          own={model && fileName(model)}
          choose={chooseModel}
          drop={() => setMethod({ estimator })}
        />
      )}
    </>
  )
}
