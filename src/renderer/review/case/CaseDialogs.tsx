import { Button, Group, Modal, Stack, Text } from '@mantine/core'
import type { ReactNode } from 'react'
import type { FoundCases } from '../../../core/cases/found-case.ts'
import { fileName } from '../../../core/cases/guess-roles.ts'
import { attempt } from '../../shell/notify.ts'
import { useDialogs } from './dialogs.ts'
import { openFound } from './open-case.ts'
import { NOT_OPENED } from './open-paths.ts'
import { OpenForm } from './OpenForm.tsx'

function CasePicker({ cases, skipped }: FoundCases): ReactNode {
  const close = (): void => useDialogs.setState({ picker: null })
  return (
    <Modal opened onClose={close} title="Which case?">
      <Stack gap={6}>
        {cases.map((found) => (
          <Group key={found.id} gap={6}>
            <Text flex={1}>{found.id}</Text>
            {found.mris.map((mri) => (
              <Button
                key={mri.path}
                variant="default"
                size="xs"
                aria-label={`Open ${found.id} with its ${mri.contrast ?? 'MRI'}`}
                onClick={() => {
                  close()
                  attempt(NOT_OPENED, () => openFound(found, mri))
                }}
              >
                {mri.contrast ?? 'Open'}
              </Button>
            ))}
          </Group>
        ))}
        {skipped.length > 0 && (
          <Text size="xs" c="dimmed" mt="xs">
            {skipped.length} more cannot be opened. {skipped[0].id}, for one: {skipped[0].reason}
          </Text>
        )}
      </Stack>
    </Modal>
  )
}

export function CaseDialogs(): ReactNode {
  const { form, picker, asking } = useDialogs()
  return (
    <>
      {form && <OpenForm form={form} />}
      {picker && <CasePicker {...picker} />}
      {asking && (
        <Modal
          opened
          onClose={() => asking.answer(null)}
          title={`How should ${fileName(asking.path ?? 'this file')} be read?`}
          size={560}
          zIndex={300}
        >
          <Stack gap="xs">
            <Text mb="xs" style={{ overflowWrap: 'anywhere' }}>
              {asking.question.prompt}
            </Text>
            {asking.question.choices.map(({ value, label }) => (
              <Button key={value} variant="default" justify="start" onClick={() => asking.answer(value)}>
                {label}
              </Button>
            ))}
          </Stack>
        </Modal>
      )}
    </>
  )
}
