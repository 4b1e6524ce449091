import type { ComponentType } from 'react'
import { FindingsPanel } from './assessment/FindingsPanel.tsx'
import { CorrectPanel } from './correction/CorrectPanel.tsx'
import { LandmarksPanel } from './landmarks/LandmarksPanel.tsx'
import { TargetsPanel } from './region/TargetsPanel.tsx'
import { SignOffPanel } from './sign-off/SignOffPanel.tsx'

/** The tabs under the verdict. */
export const PANELS: readonly { id: string; label: string; Panel: ComponentType }[] = [
  { id: 'findings', label: 'Findings', Panel: FindingsPanel },
  { id: 'targets', label: 'Targets', Panel: TargetsPanel },
  { id: 'landmarks', label: 'Landmarks', Panel: LandmarksPanel },
  { id: 'correct', label: 'Correct', Panel: CorrectPanel },
  { id: 'sign-off', label: 'Sign-off', Panel: SignOffPanel },
]
