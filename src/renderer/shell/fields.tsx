import { NumberInput, TextInput, type NumberInputProps } from '@mantine/core'
import { useState, type ReactNode } from 'react'

interface NumberFieldProps extends Omit<NumberInputProps, 'value' | 'onChange'> {
  readonly value: number
  readonly min: number
  readonly max: number
  readonly onChange: (value: number) => void
}

/** Passes on only numbers within its limits, and shows `value` again when left holding anything else. */
export function NumberField({ value, onChange, ...input }: NumberFieldProps): ReactNode {
  const [typed, setTyped] = useState<string | number | null>(null)
  const isAllowed = (text: string | number): boolean =>
    text !== '' && Number(text) >= input.min && Number(text) <= input.max
  return (
    <NumberInput
      size="xs"
      decimalScale={1}
      allowedDecimalSeparators={['.', ',']}
      clampBehavior="none"
      {...input}
      value={typed !== null && (!isAllowed(typed) || Number(typed) === value) ? typed : value}
      error={typed !== null && !isAllowed(typed)}
      onBlur={() => setTyped(null)}
      onChange={(text) => {
        setTyped(text)
        if (isAllowed(text) && Number(text) !== value) onChange(Number(text))
      }}
    />
  )
}

/** A name that changes when the field is left or Enter is pressed, and never to nothing. */
export function NameField({
  label,
  name,
  onRename,
}: {
  label: string
  name: string
  onRename: (name: string) => void
}): ReactNode {
  return (
    <TextInput
      key={name}
      size="xs"
      flex={1}
      aria-label={label}
      defaultValue={name}
      maxLength={80}
      onKeyDown={({ key, currentTarget }) => key === 'Enter' && currentTarget.blur()}
      onBlur={({ target }) => {
        target.value = target.value.trim() || name
        if (target.value !== name) onRename(target.value)
      }}
    />
  )
}
