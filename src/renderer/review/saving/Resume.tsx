import { Button, Group } from '@mantine/core'
import { IconBooks, IconHistory } from '@tabler/icons-react'
import { useEffect, useState, type ReactNode } from 'react'
import { fileName, fileStem } from '../../../core/cases/guess-roles.ts'
import { main } from '../../bridge/main.ts'
import { attempt } from '../../shell/notify.ts'
import { showWorkspace } from '../../shell/workspace.ts'
import { openFiles } from '../case/open-case.ts'
import { NOT_OPENED } from '../case/open-paths.ts'

function useRemembered(name: string): string[] {
  const [paths, setPaths] = useState<string[]>([])
  useEffect(() => void main.call('recallPaths', { name }).then(setPaths), [name])
  return paths
}

/** The ways back to where the last run ended. Neither is taken unasked: the next user may have another patient. */
export function Resume(): ReactNode {
  const [mri, us] = useRemembered('case')
  const [library] = useRemembered('library')
  if (!us && !library) return null
  return (
    <Group mb="lg">
      {us && (
        <Button
          variant="default"
          leftSection={<IconHistory size={16} />}
          onClick={() => attempt(NOT_OPENED, () => openFiles({ mri, us }))}
        >
          Continue with {fileStem(us)}
        </Button>
      )}
      {library && (
        <Button variant="default" leftSection={<IconBooks size={16} />} onClick={() => showWorkspace('library')}>
          Back to the library {fileName(library)}
        </Button>
      )}
    </Group>
  )
}
