import { Box, Group, Kbd, Modal, Text } from '@mantine/core'
import type { ReactNode } from 'react'
import { useActionTables } from './actions.ts'

const KEY_SIGNS: Record<string, string> = { ArrowLeft: '←', ArrowRight: '→', ArrowUp: '↑', ArrowDown: '↓' }

/** The four arrows under one modifier read as one key. */
function keyCaps(keys: readonly string[]): string[] {
  const caps = keys.map((chord) => chord.replace(/Arrow\w+/, (arrow) => KEY_SIGNS[arrow]))
  return keys.length === 4 && keys.every((chord) => chord.includes('+Arrow')) ? [caps[0].replace(/.$/, 'arrows')] : caps
}

export function KeyHelp({ opened, onClose }: { opened: boolean; onClose: () => void }): ReactNode {
  const actions = useActionTables(({ tables }) => tables).flat()
  const groups = [...new Set(actions.map(({ group }) => group))]
  return (
    <Modal opened={opened} onClose={onClose} title="Keys and mouse" size={1240} yOffset={16}>
      <Box style={{ columns: '270px', columnGap: 28 }}>
        {groups.map((name) => (
          <Box key={name} pb="sm" style={{ breakInside: 'avoid' }}>
            <Text component="h3" size="xs" fw={600} c="dimmed" tt="uppercase" mb={2}>
              {name}
            </Text>
            {actions
              .filter(({ group }) => group === name)
              .map(({ label, keys }) => (
                <Group key={label} gap={4} wrap="nowrap" mih={24}>
                  <Text size="xs" flex={1}>
                    {label}
                  </Text>
                  {keyCaps(keys).map((chord) => (
                    <Kbd key={chord} size="xs" ff="inherit" fz={11} fw={500}>
                      {chord}
                    </Kbd>
                  ))}
                </Group>
              ))}
          </Box>
        ))}
      </Box>
    </Modal>
  )
}
