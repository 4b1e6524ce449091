import { ActionIcon, Tooltip } from '@mantine/core'
import type { Icon } from '@tabler/icons-react'
import type { ReactNode } from 'react'

interface IconButtonProps {
  readonly Icon: Icon
  readonly label: string
  /** The key that does the same, for the tooltip. */
  readonly chord?: string
  /** Given only for a button that stays down. */
  readonly pressed?: boolean
  readonly disabled?: boolean
  readonly small?: boolean
  readonly onClick: () => void
}

export function IconButton({ Icon, label, chord, pressed, disabled, small, onClick }: IconButtonProps): ReactNode {
  return (
    <Tooltip label={chord ? `${label} (${chord})` : label}>
      <ActionIcon
        size={small ? 24 : 30}
        variant={pressed ? 'filled' : 'subtle'}
        color={pressed ? undefined : 'gray'}
        bg={disabled ? 'transparent' : undefined}
        opacity={disabled ? 0.45 : 1}
        aria-label={label}
        aria-pressed={pressed}
        {...{ disabled, onClick }}
      >
        <Icon size={small ? 16 : 19} stroke={1.5} />
      </ActionIcon>
    </Tooltip>
  )
}
