import type { ReactNode } from 'react'
import { Channel } from '../../ipc/bridge.ts'
import { main } from '../bridge/main.ts'
import { useActions } from '../shell/actions.ts'
import { useDroppedPaths } from '../shell/drop.ts'
import { useJobs } from '../shell/jobs.ts'
import { warmUpGraphics } from '../viewer/graphics.ts'
import { useCaseStore } from './case/case-store.ts'
import { CaseDialogs } from './case/CaseDialogs.tsx'
import { openPaths } from './case/open-paths.ts'
import { Welcome } from './case/Welcome.tsx'
import { CaseView } from './CaseView.tsx'
import { OPENING_ACTIONS } from './work-actions.ts'

const openLaunchPaths = (): void => void main.call('launchPaths', undefined).then(openPaths)
openLaunchPaths()
window.addEventListener('message', ({ source, data }) => {
  if (source === window && data === Channel.launched) openLaunchPaths()
})
// The page has little to do while the engine reads the first case or makes the demo.
const stopWaiting = useJobs.subscribe(() => {
  stopWaiting()
  requestIdleCallback(() => void warmUpGraphics())
})

export function ReviewWorkspace(): ReactNode {
  const hasCase = useCaseStore(({ open }) => open !== null)
  useActions(OPENING_ACTIONS)
  useDroppedPaths(openPaths)
  return (
    <>
      {hasCase ? <CaseView /> : <Welcome />}
      <CaseDialogs />
    </>
  )
}
