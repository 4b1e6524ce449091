import {
  Button,
  Checkbox,
  Group,
  Paper,
  Progress,
  Radio,
  SimpleGrid,
  Stack,
  Text,
  TextInput,
  Title,
} from '@mantine/core'
import type { ReactNode } from 'react'
import { CURATION_LABELS, PROTOCOLS, SAMPLINGS, SPLIT_SCHEMES } from '../../core/curation/choices.ts'
import type { CurationSettings } from '../../core/curation/settings.ts'
import type { MainRequest } from '../../ipc/main-calls.ts'
import { main } from '../bridge/main.ts'
import { NumberField } from '../shell/fields.tsx'
import { useJobs } from '../shell/jobs.ts'
import { chooseDataset, curateDraft, CURATING, useDatasets, useDraft } from './dataset-store.ts'

const DIALOGS = {
  cases: { title: 'A folder of cases', pick: 'folder' },
  manifest: {
    title: 'A manifest of cases',
    pick: 'file',
    filters: [{ name: 'CSV', extensions: ['csv', 'tsv', 'txt'] }],
  },
  output: { title: 'A folder for the data set', pick: 'folder' },
} satisfies Record<string, MainRequest<'choosePaths'>>

const change = (changes: Partial<CurationSettings>): void =>
  useDraft.setState(({ settings }) => ({ settings: { ...settings, ...changes } }))

function Choose({
  field,
  dialog,
  children,
}: {
  field: 'source' | 'folder'
  dialog: keyof typeof DIALOGS
  children: string
}): ReactNode {
  const choose = async (): Promise<void> => {
    const [path] = await main.call('choosePaths', DIALOGS[dialog])
    if (path) useDraft.setState({ [field]: path })
  }
  return (
    <Button variant="default" onClick={() => void choose()}>
      {children}
    </Button>
  )
}

function Several({
  label,
  name,
  options,
}: {
  label: string
  name: 'protocols' | 'samplings'
  options: readonly (keyof typeof CURATION_LABELS)[]
}): ReactNode {
  const value = useDraft(({ settings }) => settings[name])
  return (
    <Checkbox.Group
      label={label}
      value={value}
      error={value.length === 0 && 'Choose at least one'}
      onChange={(ticked: string[]) => change({ [name]: options.filter((option) => ticked.includes(option)) })}
    >
      <Stack gap={8} my={8}>
        {options.map((option) => (
          <Checkbox key={option} value={option} label={CURATION_LABELS[option]} />
        ))}
      </Stack>
    </Checkbox.Group>
  )
}

export function CurationProgress(): ReactNode {
  const job = useJobs(({ jobs }) => jobs.find(({ title }) => title === CURATING))
  return (
    <Group w="100%" wrap="nowrap">
      <Stack gap={6} flex={1} ta="left">
        <Text size="sm" component="output">
          {job?.progress.stage || 'Working'}
        </Text>
        <Progress
          value={100 * (job?.progress.fraction ?? 1)}
          size="sm"
          color="steel.4"
          aria-label="Progress of curation"
        />
      </Stack>
      <Button variant="default" disabled={!job} onClick={job?.cancel}>
        Cancel
      </Button>
    </Group>
  )
}

export function CurateForm(): ReactNode {
  const { source, folder, settings, replace } = useDraft()
  const curating = useDatasets((state) => state.curating)
  const ready = source && folder && settings.protocols.length > 0 && settings.samplings.length > 0
  return (
    <Stack w={820} maw="94%" m="auto" gap="lg" mah="100%" py="md" style={{ overflowY: 'auto' }}>
      <Group justify="space-between" align="start" wrap="nowrap">
        <div>
          <Title order={2} fz={24} fw={600}>
            Curate a training set
          </Title>
          <Text c="dimmed" mt={4}>
            Each sweep is registered by its landmarks, then misaligned by known amounts and cut into patches.
          </Text>
        </div>
        <Button variant="default" flex="none" disabled={curating} onClick={() => void chooseDataset()}>
          Open a data set
        </Button>
      </Group>
      <Paper
        component="fieldset"
        aria-label="What to curate"
        disabled={curating}
        p="lg"
        m={0}
        withBorder
        bg="var(--panel)"
      >
        <Stack gap="md">
          <Group align="end" gap="xs">
            <TextInput
              flex={1}
              readOnly
              label="Cases"
              value={source}
              placeholder="RESECT, EASY-RESECT, BITE, or a CSV manifest of your own"
            />
            <Choose field="source" dialog="cases">
              Choose a folder
            </Choose>
            <Choose field="source" dialog="manifest">
              Choose a manifest
            </Choose>
          </Group>
          <Group align="end" gap="xs">
            <TextInput
              flex={1}
              readOnly
              label="Output"
              value={folder}
              placeholder="An empty folder, or one with a run to resume"
            />
            <Choose field="folder" dialog="output">
              Choose the output
            </Choose>
          </Group>
          <SimpleGrid cols={3} mt={4}>
            <Several label="Deformations" name="protocols" options={PROTOCOLS} />
            <Several label="Patches" name="samplings" options={SAMPLINGS} />
            <Radio.Group label="Split" value={settings.split} onChange={(split) => change({ split })}>
              <Stack gap={8} mt={8}>
                {SPLIT_SCHEMES.map((scheme) => (
                  <Radio key={scheme} value={scheme} label={CURATION_LABELS[scheme]} />
                ))}
              </Stack>
            </Radio.Group>
            <NumberField
              size="sm"
              label="Of each kind, for each case"
              min={1}
              max={1000}
              allowDecimal={false}
              hideControls
              value={settings.deformations}
              onChange={(deformations) => change({ deformations })}
            />
            <NumberField
              size="sm"
              label="Seed"
              min={0}
              max={1e15}
              allowDecimal={false}
              hideControls
              value={settings.seed}
              onChange={(seed) => change({ seed })}
            />
          </SimpleGrid>
          <Checkbox
            label="Replace a data set in the output that has other settings"
            checked={replace}
            onChange={({ target }) => useDraft.setState({ replace: target.checked })}
          />
        </Stack>
      </Paper>
      <Group h={40} justify="end">
        {curating ? (
          <CurationProgress />
        ) : (
          <Button disabled={!ready} onClick={curateDraft}>
            Curate
          </Button>
        )}
      </Group>
    </Stack>
  )
}
