import { withPointAt } from '../../../core/work/edit-work.ts'
import type { Tool } from '../../viewer/gestures.ts'
import { navigation, type Content } from '../views/display-store.ts'
import { grabs, isNearSlice } from '../views/mark-reach.ts'
import { changeLandmark, landmarks, placeDraft, toFile, toView, useLandmarkEditor } from './landmark-editor.ts'

/** Drags the landmark under the pointer, or else places a new pair. A fusion stands for the ultrasound. */
export function landmarkTool(content: Content): Tool {
  const side = content === 'mri' ? 'mri' : 'us'
  return (pressed, frame) => {
    const { draft, selectedId } = useLandmarkEditor.getState()
    const held = landmarks().findLast((pair) => {
      const mark = toView(side, pair[side])
      return (pair.id === selectedId || isNearSlice(frame, mark)) && grabs(frame, pressed, mark)
    })
    if (draft || !held) {
      placeDraft(side, pressed)
      navigation.setState({ cursor: pressed })
      return { move: (ras) => placeDraft(side, ras) }
    }
    useLandmarkEditor.setState({ selectedId: held.id })
    return held.locked
      ? {}
      : { move: (ras) => changeLandmark(held.id, withPointAt(held, side, toFile(side, ras)), pressed) }
  }
}
