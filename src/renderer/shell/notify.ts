import { notifications } from '@mantine/notifications'
import { failedBy } from '../bridge/engine.ts'
import { inWindowWords } from './option-words.ts'

const closeButtonProps = { 'aria-label': 'Dismiss' }
const styles = { description: { overflowWrap: 'anywhere', color: 'var(--mantine-color-dark-1)' } } as const

export function notifyDone(message: string): void {
  notifications.show({ message, role: 'status', withBorder: true, closeButtonProps, styles })
}

/** Shows why something failed until that is dismissed. A cancellation is no failure. */
export function notifyFailure(title: string, error: unknown): void {
  if (failedBy(error, 'cancelled')) return
  const message = inWindowWords(error instanceof Error ? error.message : String(error))
  notifications.show({
    id: message,
    title,
    message,
    color: 'red.5',
    autoClose: false,
    withBorder: true,
    closeButtonProps,
    styles,
  })
}

/** Starts work from an event handler, and reports its failure under `failureTitle`. */
export function attempt(failureTitle: string, work: () => Promise<unknown>): void {
  work().catch((error: unknown) => notifyFailure(failureTitle, error))
}
