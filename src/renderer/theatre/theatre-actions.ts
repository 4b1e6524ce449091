import type { Stage } from '../../core/work/case-work.ts'
import type { Action } from '../shell/actions.ts'
import { nextChoice } from '../shell/choices.ts'
import { attempt } from '../shell/notify.ts'
import { createNavigation, zoom } from '../viewer/navigation.ts'
import { configure, useTheatre } from './theatre-store.ts'
import { toggleFollowing } from './tool-store.ts'

export const STAGE_NAMES: Record<Stage, string> = { before: 'Before', during: 'During', after: 'After' }

export const navigation = createNavigation()

export const toggleChecking = (): void => useTheatre.setState(({ checking }) => ({ checking: !checking }))

/** The whole page goes full screen, so that notices and dialogs stay in sight. */
export function toggleFullScreen(): void {
  attempt('Full screen is not available', () =>
    document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen(),
  )
}

const group = 'Theatre'

export const THEATRE_ACTIONS: Action[] = [
  { group, label: 'Full screen', keys: ['F'], run: toggleFullScreen },
  { group, label: 'Check the set-up', keys: ['C'], run: toggleChecking },
  { group, label: 'Follow the tool', keys: ['T'], run: toggleFollowing },
  {
    group,
    label: 'Change the stage of the next sweep',
    keys: ['S'],
    run: () => configure({ stage: nextChoice(STAGE_NAMES, useTheatre.getState().settings.stage) }),
  },
  { group, label: 'Zoom in or out', keys: ['+', '-'], run: (key) => zoom(navigation, key === '+' ? 1.25 : 0.8) },
]
