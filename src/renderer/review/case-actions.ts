import { stepCase } from '../library/open-row.ts'
import type { Action } from '../shell/actions.ts'
import { showComparison } from './comparison/Comparison.tsx'
import { exportReport } from './sign-off/sign-off.ts'
import { showNextSweep } from './sweeps/sweeps.ts'
import { useDisplay } from './views/display-store.ts'

export const CASE_ACTIONS: readonly Action[] = [
  { group: 'Reviewing', label: 'Next case', keys: ['>'], run: () => stepCase(1) },
  { group: 'Reviewing', label: 'Previous case', keys: ['<'], run: () => stepCase(-1) },
  { group: 'Reviewing', label: 'Next sweep', keys: ['D'], run: showNextSweep },
  { group: 'Reviewing', label: 'Compare the registrations', keys: ['Shift+C'], run: showComparison },
  {
    group: 'Reviewing',
    label: 'Go to the sign-off',
    keys: ['S'],
    run: () => useDisplay.setState({ panel: 'sign-off' }),
  },
  { group: 'Reviewing', label: 'Export as HTML', keys: ['Ctrl+S'], run: () => exportReport('html') },
  { group: 'Reviewing', label: 'Export as PDF', keys: ['Ctrl+P'], run: () => exportReport('pdf') },
]
