import { Button, Group, Stack, Text, Title } from '@mantine/core'
import { useEffect, type ReactNode } from 'react'
import { useDroppedPaths } from '../shell/drop.ts'
import { CurateForm, CurationProgress } from './CurateForm.tsx'
import { closeDataset, reopenLastDataset, resumeDataset, showDataset, useDatasets } from './dataset-store.ts'
import { DatasetBrowser } from './DatasetBrowser.tsx'

const openDropped = ([folder]: string[]): void => showDataset(folder)

function Unfinished({ folder }: { folder: string }): ReactNode {
  const curating = useDatasets((state) => state.curating)
  return (
    <Stack align="center" justify="center" maw={560} mx="auto" ta="center">
      <Title order={2} fz={22} fw={600}>
        This data set is unfinished
      </Title>
      <Text c="dimmed" style={{ overflowWrap: 'anywhere' }}>
        The cases that are done are kept in {folder}.
      </Text>
      {curating ? (
        <CurationProgress />
      ) : (
        <Group>
          <Button variant="default" onClick={closeDataset}>
            Close
          </Button>
          <Button onClick={() => resumeDataset()}>Resume</Button>
        </Group>
      )}
    </Stack>
  )
}

export default function DatasetsWorkspace(): ReactNode {
  const folder = useDatasets((state) => state.folder)
  const dataset = useDatasets((state) => state.dataset)
  useDroppedPaths(openDropped)
  useEffect(() => void reopenLastDataset(), [])
  if (!folder) return <CurateForm />
  return dataset ? <DatasetBrowser {...{ folder, dataset }} /> : <Unfinished folder={folder} />
}
