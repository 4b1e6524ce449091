import { Button, Group, SegmentedControl, Stack, Text, TextInput, Title, UnstyledButton } from '@mantine/core'
import { IconBooks, IconFileSpreadsheet, IconFolderOpen, IconRefresh, IconSearch } from '@tabler/icons-react'
import { useEffect, useMemo, type ReactNode } from 'react'
import { fileName } from '../../core/cases/guess-roles.ts'
import { ROW_STATE_WORDS, ROW_STATES } from '../../core/library/library.ts'
import { counted } from '../../core/display/cohort-words.ts'
import { useMethod } from '../estimator/method-store.ts'
import { CaseDialogs } from '../review/case/CaseDialogs.tsx'
import { useActions } from '../shell/actions.ts'
import { choices } from '../shell/choices.ts'
import { useDroppedPaths } from '../shell/drop.ts'
import shared from '../shell/layout.module.css'
import { OpenedTitle } from '../shell/OpenedTitle.tsx'
import { CaseTable } from './CaseTable.tsx'
import { CohortSummary } from './CohortSummary.tsx'
import {
  chooseLibrary,
  chooseManifest,
  LIBRARY_ACTIONS,
  LIST_ACTIONS,
  openRoot,
  refresh,
  SEARCH_ID,
  select,
} from './library-actions.ts'
import { allRows, shownRows, useLibrary } from './library-store.ts'
import classes from './Library.module.css'
import { assessAll, casesToAssess, stopQueue, useQueue } from './queue.ts'

const WAYS_IN = [
  { Icon: IconFolderOpen, title: 'Open a folder of cases', run: chooseLibrary },
  { Icon: IconFileSpreadsheet, title: 'Open a manifest', run: chooseManifest },
  { Icon: IconRefresh, title: 'List again', run: refresh },
]

function QueueButton(): ReactNode {
  const rows = useLibrary(shownRows)
  const searching = useLibrary(({ search }) => search.trim() !== '')
  const method = useMethod()
  const count = useMemo(() => casesToAssess(rows, method).length, [rows, method])
  const left = useQueue(({ ids }) => ids.length)
  return (
    <Button
      size="xs"
      flex="none"
      miw={130}
      variant={left > 0 ? 'default' : 'filled'}
      disabled={left + count === 0}
      onClick={left > 0 ? stopQueue : () => void assessAll()}
    >
      {left > 0
        ? `Stop (${left} left)`
        : count === 0
          ? 'Nothing to assess'
          : `Assess ${searching ? 'these' : 'all'} (${count})`}
    </Button>
  )
}

function Toolbar({ root }: { root: string }): ReactNode {
  const { search, view } = useLibrary()
  return (
    <div className={shared.toolbar}>
      <OpenedTitle ways={WAYS_IN} name={fileName(root)} detail={root} tooltip={root} />
      {view === 'cases' && (
        <TextInput
          id={SEARCH_ID}
          type="search"
          size="xs"
          w={290}
          aria-label="Search"
          placeholder="Search by name, status or reviewer"
          leftSection={<IconSearch size={14} />}
          value={search}
          onChange={({ target }) => useLibrary.setState({ search: target.value, selectedKey: null })}
          onKeyDown={(event) => {
            if (event.key !== 'Enter' && event.key !== 'ArrowDown') return
            event.preventDefault()
            select(-Infinity)
          }}
        />
      )}
      <SegmentedControl
        aria-label="View"
        data={choices({ cases: 'Cases', summary: 'Summary' })}
        value={view}
        onChange={(chosen) => useLibrary.setState({ view: chosen })}
      />
      <QueueButton />
    </div>
  )
}

function Counts(): ReactNode {
  const rows = useLibrary(allRows)
  const { cases, skipped } = useLibrary()
  const tallies = ROW_STATES.map(
    (wanted) => [rows.filter(({ state }) => state === wanted).length, ROW_STATE_WORDS[wanted]] as const,
  )
  const reviewed = rows.filter(({ registration }) => registration?.review && !registration.review.outdated).length
  return (
    <Group className={classes.counts} gap="lg" wrap="nowrap">
      <b>
        {counted(cases.length, 'case')}
        {rows.length > cases.length && `, ${rows.length} sweeps`}
      </b>
      {tallies.map(([count, words]) => count > 0 && <span key={words}>{`${words}: ${count}`}</span>)}
      <span style={{ marginLeft: 'auto' }}>{`${reviewed} of ${rows.length} reviewed`}</span>
      {skipped.length > 0 && (
        <UnstyledButton fz="inherit" td="underline" onClick={() => useLibrary.setState({ view: 'summary' })}>
          {skipped.length} left out
        </UnstyledButton>
      )}
    </Group>
  )
}

function Cases(): ReactNode {
  useActions(LIST_ACTIONS)
  return <CaseTable />
}

function NoLibrary(): ReactNode {
  return (
    <Stack align="center" justify="center" gap="xs">
      <IconBooks size={56} stroke={1} />
      <Title order={2}>Go through many cases</Title>
      <Text size="lg" c="dimmed" ta="center" maw={560}>
        Open or drop a RESECT, BITE or ReMIND2Reg folder, or a CSV manifest with the columns id, mri, us and landmarks.
      </Text>
      <Group mt="md">
        <Button onClick={chooseLibrary}>Open a folder of cases</Button>
        <Button variant="default" onClick={chooseManifest}>
          Open a manifest
        </Button>
      </Group>
    </Stack>
  )
}

export default function LibraryWorkspace(): ReactNode {
  const root = useLibrary((state) => state.root)
  const view = useLibrary((state) => state.view)
  useActions(LIBRARY_ACTIONS)
  useDroppedPaths(openRoot)
  // Work may have been done on a case since the list was last in front.
  useEffect(refresh, [])
  if (!root) return <NoLibrary />
  return (
    <div className={classes.library}>
      <Toolbar root={root} />
      <Counts />
      {view === 'cases' ? <Cases /> : <CohortSummary />}
      <CaseDialogs />
    </div>
  )
}
