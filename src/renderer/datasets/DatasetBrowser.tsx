import { Button, SegmentedControl, Text } from '@mantine/core'
import { IconFolder } from '@tabler/icons-react'
import type { ReactNode } from 'react'
import { fileName } from '../../core/cases/guess-roles.ts'
import type { Dataset } from '../../core/curation/dataset.ts'
import { main } from '../bridge/main.ts'
import { useActions } from '../shell/actions.ts'
import { choices } from '../shell/choices.ts'
import { IconButton } from '../shell/IconButton.tsx'
import shared from '../shell/layout.module.css'
import { CaseList } from './CaseList.tsx'
import { CaseStage } from './CaseStage.tsx'
import { DATASET_ACTIONS } from './dataset-actions.ts'
import { chooseDataset, chosenCase, closeDataset, MODES, useDatasets } from './dataset-store.ts'
import classes from './Datasets.module.css'
import { ExcludeDialog } from './ExcludeDialog.tsx'
import { Overview } from './Overview.tsx'

export function DatasetBrowser({ folder, dataset }: { folder: string; dataset: Dataset }): ReactNode {
  const mode = useDatasets((state) => state.mode)
  const curating = useDatasets((state) => state.curating)
  const record = useDatasets(chosenCase)
  useActions(DATASET_ACTIONS)
  return (
    <div className={classes.browser}>
      <header className={shared.toolbar}>
        <Text component="h2" fw={600} truncate title={folder} className={classes.name}>
          {fileName(folder)}
        </Text>
        <SegmentedControl
          aria-label="View"
          data={choices(MODES)}
          value={mode}
          onChange={(mode) => useDatasets.setState({ mode })}
        />
        <span style={{ flex: 1 }} />
        <IconButton
          Icon={IconFolder}
          label="Show in its folder"
          onClick={() => void main.call('showInFolder', { path: folder })}
        />
        <Button size="xs" variant="default" disabled={curating} onClick={() => void chooseDataset()}>
          Open another
        </Button>
        <Button size="xs" variant="default" disabled={curating} onClick={closeDataset}>
          New data set
        </Button>
      </header>
      <CaseList dataset={dataset} />
      {mode === 'overview' || !record ? (
        <Overview dataset={dataset} />
      ) : (
        <CaseStage key={record.id} {...{ mode, record }} />
      )}
      <ExcludeDialog />
    </div>
  )
}
