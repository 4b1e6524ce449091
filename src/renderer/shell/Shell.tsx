import { UnstyledButton, VisuallyHidden } from '@mantine/core'
import { useDisclosure } from '@mantine/hooks'
import { IconKeyboard } from '@tabler/icons-react'
import { Suspense, useMemo, type ReactNode } from 'react'
import { useActions, type Action } from './actions.ts'
import { useDropTarget } from './drop.ts'
import { FaultBoundary } from './FaultBoundary.tsx'
import { KeyHelp } from './KeyHelp.tsx'
import classes from './Shell.module.css'
import { StatusBar } from './StatusBar.tsx'
import { showWorkspace, useActiveWorkspace, type Workspace } from './workspace.ts'

export function Shell({ workspaces }: { workspaces: readonly Workspace[] }): ReactNode {
  const activeId = useActiveWorkspace(({ id }) => id)
  const active = workspaces.find(({ id }) => id === activeId) ?? workspaces[0]
  const [helping, { toggle: toggleHelp, close: closeHelp }] = useDisclosure()
  const dropping = useDropTarget()
  const actions = useMemo(
    (): Action[] => [
      { group: 'Window', label: 'List the keys', keys: ['?'], run: toggleHelp },
      ...workspaces.map(({ id, label }, index) => ({
        group: 'Window',
        label: `Go to ${label}`,
        keys: [`Ctrl+${index + 1}`],
        run: () => showWorkspace(id),
      })),
    ],
    [workspaces, toggleHelp],
  )
  useActions(actions)

  return (
    <div className={classes.shell} data-dropping={dropping || undefined}>
      <nav className={classes.rail} aria-label="Workspaces">
        {workspaces.map(({ id, label, Icon }) => (
          <UnstyledButton
            key={id}
            className={classes.railButton}
            aria-current={id === active.id ? 'page' : undefined}
            onClick={() => showWorkspace(id)}
          >
            <Icon size={22} stroke={1.5} />
            {label}
          </UnstyledButton>
        ))}
        <UnstyledButton className={classes.railButton} mt="auto" onClick={toggleHelp}>
          <IconKeyboard size={22} stroke={1.5} />
          Keys
        </UnstyledButton>
      </nav>
      <main className={classes.workspace}>
        <VisuallyHidden component="h1">{active.label}</VisuallyHidden>
        <FaultBoundary key={active.id}>
          <Suspense>
            <active.View />
          </Suspense>
        </FaultBoundary>
      </main>
      <StatusBar />
      <KeyHelp opened={helping} onClose={closeHelp} />
    </div>
  )
}
