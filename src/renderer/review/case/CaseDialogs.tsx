import { Button, Modal, Stack, Text } from '@mantine/core'
import type { ReactNode } from 'react'
import { fileName } from '../../../core/cases/guess-roles.ts'
import { useDialogs } from './dialogs.ts'
import { OpenForm } from './OpenForm.tsx'

export function CaseDialogs(): ReactNode {
  const { form, asking } = useDialogs()
  return (
    <>
      {form && <OpenForm form={form} />}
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
