import {
  ActionIcon,
  Alert,
  Button,
  CloseButton,
  Group,
  Modal,
  NativeSelect,
  SimpleGrid,
  Stack,
  Switch,
  Text,
  Tooltip,
} from '@mantine/core'
import { IconArrowsUpDown, IconFolder } from '@tabler/icons-react'
import { useState, type ReactNode } from 'react'
import {
  CHOICE_LABELS,
  COORDINATE_SPACES,
  FIELD_UNITS,
  LANDMARK_ORDERS,
  TRANSFORM_DIRECTIONS,
} from '../../../core/cases/choices.ts'
import { fileName, type FileRole } from '../../../core/cases/guess-roles.ts'
import { failedBy } from '../../bridge/engine.ts'
import { inWindowWords, OPTION_LABELS } from '../../shell/option-words.ts'
import { showOpenForm, useDialogs, type ChosenFiles } from './dialogs.ts'
import { openFiles } from './open-case.ts'
import { chooseFor, ROLE_FILES } from './open-paths.ts'

const READINGS = [
  {
    field: 'landmarkSpace',
    values: COORDINATE_SPACES,
    of: ['landmarks', 'mriLandmarks'],
  },
  { field: 'landmarkOrder', values: LANDMARK_ORDERS, of: ['landmarks'] },
  { field: 'transformDirection', values: TRANSFORM_DIRECTIONS, of: ['transform'] },
  { field: 'matrixSpace', values: COORDINATE_SPACES, of: ['transform'] },
  { field: 'fieldUnits', values: FIELD_UNITS, of: ['transform'] },
] as const

const change = (changed: ChosenFiles): void => showOpenForm({ ...useDialogs.getState().form, ...changed })
const close = (): void => useDialogs.setState({ form: null })

function FileRow({ part, path }: { part: FileRole; path?: string }): ReactNode {
  const { label } = ROLE_FILES[part]
  const required = part === 'mri' || part === 'us'
  const choose = (pick: 'file' | 'folder'): void =>
    void chooseFor(part, pick).then(([chosen]) => chosen && change({ [part]: chosen }))
  const shown = path ? fileName(path) : required ? 'Choose a file…' : 'Optional'
  return (
    <Group gap="xs" wrap="nowrap">
      <Text size="sm" w={140} flex="none">
        {label}
      </Text>
      <Button
        variant="default"
        flex={1}
        justify="start"
        fw={400}
        c={path ? undefined : 'dimmed'}
        title={path}
        aria-label={`${label}: ${shown}`}
        onClick={() => choose('file')}
      >
        {shown}
      </Button>
      {required ? (
        <Tooltip label="Choose a DICOM folder">
          <ActionIcon
            variant="default"
            size={36}
            aria-label={`${label} from a DICOM folder`}
            onClick={() => choose('folder')}
          >
            <IconFolder size={18} stroke={1.5} />
          </ActionIcon>
        </Tooltip>
      ) : (
        <CloseButton
          size={36}
          iconSize={18}
          disabled={!path}
          aria-label={`Clear ${label}`}
          onClick={() => change({ [part]: undefined })}
        />
      )}
    </Group>
  )
}

export function OpenForm({ form }: { form: ChosenFiles }): ReactNode {
  const [halvesWanted, setHalvesWanted] = useState(false)
  const [{ busy, problem }, setOutcome] = useState({ busy: false, problem: '' })
  const { mri, us } = form
  const halves = halvesWanted || Boolean(form.mriLandmarks ?? form.usLandmarks)
  const parts: FileRole[] = [
    'mri',
    'us',
    ...(halves ? (['mriLandmarks', 'usLandmarks'] as const) : (['landmarks'] as const)),
    'transform',
    'mask',
  ]
  const open = (): void => {
    setOutcome({ busy: true, problem: '' })
    openFiles({ ...form, mri: mri!, us: us! }).then(close, (error: Error) =>
      setOutcome({ busy: false, problem: failedBy(error, 'cancelled') ? '' : error.message }),
    )
  }
  return (
    <Modal opened onClose={close} title="Open files" size={640}>
      <Stack gap="xs">
        {parts.map((part) => (
          <FileRow key={part} part={part} path={form[part]} />
        ))}
        <Switch
          my={4}
          label="Each image has its own landmark file"
          checked={halves}
          onChange={() => {
            setHalvesWanted(!halves)
            change({ landmarks: undefined, mriLandmarks: undefined, usLandmarks: undefined })
          }}
        />
        <SimpleGrid cols={2} verticalSpacing="xs">
          {READINGS.filter(({ of }) => of.some((part) => form[part])).map(({ field, values }) => (
            <NativeSelect
              key={field}
              label={OPTION_LABELS[field]}
              value={form[field] ?? ''}
              data={[
                { value: '', label: 'As the file has it' },
                ...values.map((value) => ({ value, label: CHOICE_LABELS[value] })),
              ]}
              onChange={({ target }) => change({ [field]: target.value || undefined })}
            />
          ))}
        </SimpleGrid>
        {problem && (
          <Alert color="red" style={{ overflowWrap: 'anywhere' }}>
            {inWindowWords(problem)}
          </Alert>
        )}
        <Group justify="space-between" mt="xs">
          <Button
            variant="default"
            leftSection={<IconArrowsUpDown size={16} />}
            disabled={!mri && !us}
            onClick={() => change({ mri: us, us: mri })}
          >
            Swap MRI and ultrasound
          </Button>
          <Button disabled={!mri || !us} loading={busy} onClick={open}>
            Open
          </Button>
        </Group>
      </Stack>
    </Modal>
  )
}
