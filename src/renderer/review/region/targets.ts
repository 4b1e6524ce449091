import type { Target } from '../../../core/work/case-work.ts'
import { newId } from '../../../core/work/edit-work.ts'
import type { Vec3 } from '../../../core/geometry/vec3.ts'
import type { Tool } from '../../viewer/gestures.ts'
import { currentCase, editWork } from '../case/case-store.ts'
import { toFile, toView } from '../landmarks/landmark-editor.ts'
import { navigation } from '../views/display-store.ts'
import { grabs, isNearSlice } from '../views/mark-reach.ts'

/** A target belongs to the MRI, and moves with it when the registration changes. */
export function addTarget(inView: Vec3, gesture?: unknown): Target {
  const labels = currentCase().work.targets.map(({ label }) => label)
  let number = labels.length + 1
  while (labels.includes(`Target ${number}`)) number++
  const target = { id: newId(), label: `Target ${number}`, ras: toFile('mri', inView) }
  editWork((work) => ({ ...work, targets: [...work.targets, target] }), gesture)
  return target
}

export function changeTarget(id: string, change: Partial<Target>, gesture?: unknown): void {
  editWork(
    (work) => ({
      ...work,
      targets: work.targets.map((target) => (target.id === id ? { ...target, ...change } : target)),
    }),
    gesture,
  )
}

export function deleteTarget(id: string): void {
  editWork((work) => ({ ...work, targets: work.targets.filter((target) => target.id !== id) }))
}

export const targetTool: Tool = (pressed, frame) => {
  const held = currentCase().work.targets.find(({ ras }) => {
    const mark = toView('mri', ras)
    return isNearSlice(frame, mark) && grabs(frame, pressed, mark)
  })
  const { id } = held ?? addTarget(pressed, pressed)
  navigation.setState({ cursor: pressed })
  return { move: (ras) => changeTarget(id, { ras: toFile('mri', ras) }, pressed) }
}

export const removeMask = (): void => editWork((work) => ({ ...work, mask: undefined }))
