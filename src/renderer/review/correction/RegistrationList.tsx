import { Button, Group, Radio, Text } from '@mantine/core'
import { IconArrowBackUp, IconTrash } from '@tabler/icons-react'
import type { ReactNode } from 'react'
import type { Registration, Sweep } from '../../../core/work/case-work.ts'
import { CHOICE_LABELS } from '../../../core/cases/choices.ts'
import { descendsFrom, usedLandmarks } from '../../../core/work/edit-work.ts'
import { millimetres } from '../../../core/display/words.ts'
import { meanMeasuredErrorMm } from '../../../core/landmarks/landmarks.ts'
import { NameField } from '../../shell/fields.tsx'
import { IconButton } from '../../shell/IconButton.tsx'
import { Section } from '../../shell/Section.tsx'
import { registrationOf, sweepOf, useCase } from '../case/case-store.ts'
import { chooseAddition } from '../case/open-paths.ts'
import { showComparison } from '../comparison/Comparison.tsx'
import { exportRegistration } from '../exports.ts'
import { activate, changeActive, deleteActive, goBack, reverseActive } from './registrations.ts'

export function landmarkErrorInWords(sweep: Sweep, { usToMri }: Pick<Registration, 'usToMri'>): string | undefined {
  const meanMm = meanMeasuredErrorMm(usedLandmarks(sweep), usToMri)
  return meanMm === null ? undefined : `${millimetres(meanMm)} at the landmarks`
}

function describe(sweep: Sweep, registration: Registration): string | undefined {
  const measured = landmarkErrorInWords(sweep, registration)
  return measured && descendsFrom(sweep, registration, 'landmark-fit')
    ? `${measured}, to which it was fitted`
    : measured
}

export function RegistrationList(): ReactNode {
  const sweep = useCase(sweepOf)
  const active = useCase(registrationOf)
  const isCorrected = sweep.registrations.some(({ parentId }) => parentId === active.id)
  const open = (
    <Button size="compact-xs" variant="default" onClick={() => chooseAddition('transform')}>
      Open a file…
    </Button>
  )
  return (
    <Section title="Registration under review" aside={open}>
      <Radio.Group aria-label="Registration under review" value={active.id} onChange={activate}>
        {sweep.registrations.map((registration) => (
          <Radio
            key={registration.id}
            size="xs"
            py={3}
            styles={{ label: { fontSize: 13 }, description: { fontSize: 12, marginTop: 2 } }}
            value={registration.id}
            label={registration.name}
            description={describe(sweep, registration)}
          />
        ))}
      </Radio.Group>
      {sweep.registrations.length > 1 && (
        <Button size="xs" variant="default" onClick={showComparison}>
          Compare them side by side
        </Button>
      )}
      {active.file && active.direction && (
        <Text size="xs">
          Its file is taken to map {CHOICE_LABELS[active.direction]}.{' '}
          <Button size="compact-xs" variant="default" onClick={reverseActive}>
            Use the other direction
          </Button>
        </Text>
      )}
      {active.origin !== 'header' && (
        <Group gap={2} wrap="nowrap">
          <NameField
            key={active.id}
            label="Registration name"
            name={active.name}
            onRename={(name) => changeActive({ name })}
          />
          <IconButton
            Icon={IconArrowBackUp}
            label="Go back to what it corrects"
            chord="Backspace"
            disabled={!active.parentId}
            onClick={goBack}
          />
          <IconButton
            Icon={IconTrash}
            label="Delete this registration"
            disabled={isCorrected || sweep.registrations.length === 1}
            onClick={deleteActive}
          />
        </Group>
      )}
      <Group gap={6} grow>
        <Button size="xs" variant="default" onClick={() => exportRegistration('transform')}>
          Export transform…
        </Button>
        <Button size="xs" variant="default" onClick={() => exportRegistration('mri')}>
          Export MRI…
        </Button>
      </Group>
    </Section>
  )
}
