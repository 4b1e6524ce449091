import { Button, Group, NativeSelect, Popover, Stack, Text, UnstyledButton, VisuallyHidden } from '@mantine/core'
import { useDisclosure } from '@mantine/hooks'
import { IconCheck, IconChevronDown, IconTrash } from '@tabler/icons-react'
import type { ReactNode } from 'react'
import type { Stage } from '../../../core/work/case-work.ts'
import { STAGES } from '../../../core/cases/choices.ts'
import { fileName } from '../../../core/cases/guess-roles.ts'
import { STAGE_WORDS } from '../../../core/display/verdict-look.ts'
import { choices } from '../../shell/choices.ts'
import { NameField } from '../../shell/fields.tsx'
import { IconButton } from '../../shell/IconButton.tsx'
import { Note, Section } from '../../shell/Section.tsx'
import { editSweep, sweepOf, useCase } from '../case/case-store.ts'
import classes from '../Review.module.css'
import { addSweep, removeSweep, setStage, sweepChoices } from './sweeps.ts'

function Sweeps({ close }: { close: () => void }): ReactNode {
  const open = useCase((state) => state)
  const active = sweepOf(open)
  const thenClose = (run: () => void) => () => {
    close()
    run()
  }
  return (
    <>
      <Section title="Sweeps">
        <Stack gap={2}>
          {sweepChoices(open).map(({ id, name, stage, usPath, inDataSet, show }) => (
            <Group key={id ?? usPath} gap={10} wrap="nowrap">
              <UnstyledButton
                className={classes.row}
                miw={0}
                aria-current={id === active.id}
                onClick={id === active.id ? close : thenClose(show)}
              >
                <Text size="sm" fw={600} truncate>
                  {name} {id === active.id && <IconCheck size={12} />}
                </Text>
                <Text size="xs" c="dimmed" truncate>
                  {fileName(usPath)}
                </Text>
                {stage !== 'before' && (
                  <Text size="xs" className={classes.caution}>
                    Not validated on real data
                  </Text>
                )}
              </UnstyledButton>
              {id && id !== active.id && !inDataSet && (
                <IconButton
                  small
                  Icon={IconTrash}
                  label={`Remove ${name} from the case`}
                  onClick={() => removeSweep(id)}
                />
              )}
            </Group>
          ))}
        </Stack>
      </Section>
      <Section title="This sweep">
        <Group gap={6} wrap="nowrap">
          <NameField label="Sweep name" name={active.name} onRename={(name) => editSweep(() => ({ name }))} />
          <NativeSelect
            size="xs"
            aria-label="Stage"
            data={choices(STAGE_WORDS)}
            value={active.stage}
            onChange={({ target }) => setStage(target.value as Stage)}
          />
        </Group>
      </Section>
      <Section title="Add a sweep">
        <Group gap={6} grow>
          {STAGES.map((stage) => (
            <Button
              key={stage}
              size="xs"
              variant="default"
              tt="capitalize"
              aria-label={`Add a sweep from ${stage} resection`}
              onClick={thenClose(() => addSweep(stage))}
            >
              {stage}…
            </Button>
          ))}
        </Group>
        <Note>The targets, mask and tolerance are shared. Each sweep has its own landmarks and registrations.</Note>
      </Section>
    </>
  )
}

export function SweepMenu(): ReactNode {
  const name = useCase((open) => sweepOf(open).name)
  const count = useCase((open) => sweepChoices(open).length)
  const [opened, { toggle, close }] = useDisclosure()
  return (
    <Popover opened={opened} onDismiss={close} position="bottom-start" width={350} shadow="md" trapFocus returnFocus>
      <Popover.Target>
        <Button
          size="compact-sm"
          variant="default"
          flex="none"
          maw={220}
          fw={500}
          rightSection={<IconChevronDown size={14} />}
          onClick={toggle}
        >
          <VisuallyHidden>Sweep: </VisuallyHidden>
          {name}
          {count > 1 && ` · ${count} sweeps`}
        </Button>
      </Popover.Target>
      <Popover.Dropdown p={0} aria-modal mah="80vh" style={{ overflowY: 'auto' }}>
        <Sweeps close={close} />
      </Popover.Dropdown>
    </Popover>
  )
}
