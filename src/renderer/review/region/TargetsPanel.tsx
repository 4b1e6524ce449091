import { Button, Group, Stack, Text } from '@mantine/core'
import { IconCurrentLocation, IconTrash } from '@tabler/icons-react'
import type { ReactNode } from 'react'
import type { Target } from '../../../core/work/case-work.ts'
import { fileName } from '../../../core/cases/guess-roles.ts'
import { invertTransform, pointMapper } from '../../../core/geometry/transform.ts'
import { NameField, NumberField } from '../../shell/fields.tsx'
import { IconButton } from '../../shell/IconButton.tsx'
import { Note, Section } from '../../shell/Section.tsx'
import { jumpTo } from '../../viewer/navigation.ts'
import { PointSummary } from '../assessment/PointSummary.tsx'
import { editWork, useCase } from '../case/case-store.ts'
import { chooseAddition } from '../case/open-paths.ts'
import { useShownEstimate, useShownUsToMri } from '../correction/preview-store.ts'
import { navigation } from '../views/display-store.ts'
import { pickTool } from '../views/tools.ts'
import { addTarget, changeTarget, deleteTarget, removeMask } from './targets.ts'

function TargetRow({ id, label, ras }: Target): ReactNode {
  const map = useShownEstimate()?.map
  const inView = pointMapper(invertTransform(useShownUsToMri()))(ras)
  return (
    <Stack gap={6} mb={4}>
      <Group gap={2} wrap="nowrap">
        <NameField label={`Name of ${label}`} name={label} onRename={(name) => changeTarget(id, { label: name })} />
        <IconButton Icon={IconCurrentLocation} label={`Go to ${label}`} onClick={() => jumpTo(navigation, inView)} />
        <IconButton Icon={IconTrash} label={`Delete ${label}`} onClick={() => deleteTarget(id)} />
      </Group>
      {map && <PointSummary map={map} ras={inView} />}
    </Stack>
  )
}

export function TargetsPanel(): ReactNode {
  const { targets, mask, marginMm, toleranceMm } = useCase(({ work }) => work)
  const setMm = (field: 'toleranceMm' | 'marginMm') => (mm: number) =>
    editWork((work) => ({ ...work, [field]: mm }), field)
  return (
    <>
      <Section title="What the verdict asks">
        <Group grow align="start">
          <NumberField
            label="Tolerance"
            suffix=" mm"
            min={0.1}
            max={50}
            step={0.5}
            value={toleranceMm}
            onChange={setMm('toleranceMm')}
          />
          <NumberField
            label="Tumour margin"
            suffix=" mm"
            min={0}
            max={50}
            value={marginMm}
            onChange={setMm('marginMm')}
            disabled={!mask}
          />
        </Group>
        <Note>
          The verdict is about the whole sweep until you give targets or a tumour. Then it is about them, and needs
          evidence at every target.
        </Note>
      </Section>
      <Section title="Targets">
        {targets.map((target) => (
          <TargetRow key={target.id} {...target} />
        ))}
        <Group gap={6} grow>
          <Button size="xs" variant="default" onClick={() => pickTool('target')}>
            Place targets
          </Button>
          <Button size="xs" variant="default" onClick={() => addTarget(navigation.getState().cursor)}>
            Add at the cursor
          </Button>
        </Group>
      </Section>
      <Section title="Tumour">
        {mask ? (
          <Group gap={2} wrap="nowrap">
            <Text size="sm" flex={1} truncate>
              {fileName(mask.path)}
            </Text>
            <IconButton Icon={IconTrash} label="Remove the mask" onClick={removeMask} />
          </Group>
        ) : (
          <Button size="xs" variant="default" onClick={() => chooseAddition('mask')}>
            Open a mask drawn on the MRI…
          </Button>
        )}
      </Section>
    </>
  )
}
