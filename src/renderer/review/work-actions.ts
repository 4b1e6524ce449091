import type { Action } from '../shell/actions.ts'
import { assess } from './assessment/assessment-store.ts'
import { redo, undo } from './case/case-store.ts'
import { showOpenForm } from './case/dialogs.ts'
import { chooseFolder } from './case/open-paths.ts'
import {
  applyPreview,
  discardPreview,
  previewEstimated,
  previewFit,
  toggleBefore,
  usePreview,
} from './correction/preview-store.ts'
import { goBack } from './correction/registrations.ts'
import { exportRegistration } from './exports.ts'
import {
  acceptDraft,
  deleteSelected,
  discardDraft,
  goToPartner,
  stepLandmark,
  toggleSelected,
  useLandmarkEditor,
} from './landmarks/landmark-editor.ts'
import { PANELS } from './panels.ts'
import { useDisplay, type ToolName } from './views/display-store.ts'
import { clearRuler, pickTool, TOOLS } from './views/tools.ts'

const accept = (): void => (useLandmarkEditor.getState().draft ? acceptDraft() : applyPreview())

/** Lets go of one thing at a time, the most recent kind first. */
function letGo(): void {
  if (useLandmarkEditor.getState().draft) return discardDraft()
  if (usePreview.getState().preview) return discardPreview()
  clearRuler()
  useLandmarkEditor.setState({ selectedId: null })
  useDisplay.setState({ tool: 'cursor' })
}

function nextPanel(): void {
  useDisplay.setState(({ panel }) => ({
    panel: PANELS[(PANELS.findIndex(({ id }) => id === panel) + 1) % PANELS.length].id,
  }))
}

export const OPENING_ACTIONS: readonly Action[] = [
  { group: 'Case', label: 'Open files', keys: ['Ctrl+O'], run: () => showOpenForm() },
  { group: 'Case', label: 'Open a case folder', keys: ['Ctrl+Shift+O'], run: chooseFolder },
]

export const WORK_ACTIONS: readonly Action[] = [
  { group: 'Case', label: 'Assess', keys: ['F5'], run: assess },
  { group: 'Case', label: 'Undo', keys: ['Ctrl+Z'], run: undo },
  { group: 'Case', label: 'Redo', keys: ['Ctrl+Y', 'Ctrl+Shift+Z'], run: redo },
  { group: 'Case', label: 'Next panel', keys: ['Q'], run: nextPanel },
  ...Object.entries(TOOLS).map(([name, { label, key }]) => ({
    group: 'Tools',
    label,
    keys: [key],
    run: () => pickTool(name as ToolName),
  })),
  { group: 'Tools', label: 'Add the pair, or apply the preview', keys: ['Enter'], run: accept },
  { group: 'Tools', label: 'Discard, or put the tool down', keys: ['Escape'], run: letGo },
  { group: 'Landmarks', label: 'Next landmark', keys: ['.'], run: () => stepLandmark(1) },
  { group: 'Landmarks', label: 'Previous landmark', keys: [','], run: () => stepLandmark(-1) },
  { group: 'Landmarks', label: 'Go to the pair’s other point', keys: ['J'], run: goToPartner },
  { group: 'Landmarks', label: 'Lock', keys: ['Shift+L'], run: () => toggleSelected('locked') },
  { group: 'Landmarks', label: 'Ignore', keys: ['I'], run: () => toggleSelected('ignored') },
  { group: 'Landmarks', label: 'Delete the pair', keys: ['Delete'], run: deleteSelected },
  { group: 'Correcting', label: 'Preview the estimated correction', keys: ['E'], run: previewEstimated },
  { group: 'Correcting', label: 'Preview the landmark fit', keys: ['Shift+E'], run: previewFit },
  { group: 'Correcting', label: 'Before or after', keys: ['C'], run: toggleBefore },
  { group: 'Correcting', label: 'Go back', keys: ['Backspace'], run: goBack },
  { group: 'Correcting', label: 'Export the transform', keys: ['Ctrl+E'], run: () => exportRegistration('transform') },
  { group: 'Correcting', label: 'Export the MRI', keys: ['Ctrl+Shift+E'], run: () => exportRegistration('mri') },
]
