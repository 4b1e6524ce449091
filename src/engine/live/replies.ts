import { Evidence, type ErrorMap } from '../../core/assessment/assessment.ts'
import { rigidPart } from '../../core/correction/corrections.ts'
import { verdictInCapitals } from '../../core/display/verdict-look.ts'
import { timeInWords } from '../../core/display/words.ts'
import { rasOfIndex } from '../../core/geometry/grid.ts'
import type { Vec3 } from '../../core/geometry/vec3.ts'
import type { Roles } from '../../core/live/profile.ts'
import { missingInWords } from '../../core/live/readiness.ts'
import { OUTPUT } from '../../core/live/roles.ts'
import type { SessionState } from '../../core/live/state.ts'
import { imageMessage } from '../openigtlink/image.ts'
import type { Message } from '../openigtlink/message.ts'
import {
  capabilityMessage,
  StatusCode,
  statusMessage,
  stringMessage,
  transformMessage,
} from '../openigtlink/small-messages.ts'
import type { LiveSession } from './session.ts'
import { restated } from './tracking.ts'

const TYPES = 'IMAGE TRANSFORM TDATA POINT STRING STATUS GET_IMAGE GET_TRANS GET_STRING GET_STATUS GET_CAPABIL'.split(
  ' ',
)
const FITTED_POINTS = 2000

/** The verdict as a STRING for people, and as a STATUS whose name is for programs. */
export function verdictMessages({ result, missing }: SessionState): [text: Message, status: Message] {
  const both = (code: number, name: string, text: string): [Message, Message] => [
    stringMessage(OUTPUT.verdict, text),
    statusMessage(OUTPUT.verdict, code, name, text),
  ]
  if (!result) return both(StatusCode.notReady, 'none', `NO VERDICT. ${missingInWords([...missing, 'sweep'])}`)
  if (result.stale) return both(StatusCode.notReady, 'stale', `OUT OF DATE. ${result.stale}`)
  const { verdict, reasons } = result.judgement
  const title = verdictInCapitals(result.judgement)
  const time = timeInWords(new Date(result.arrivedAt).toISOString())
  return both(StatusCode.ok, verdict, `${title}. ${reasons[0]} Sweep ${result.sweep}, ${time}.`)
}

export function mapMessages({ size, voxelToRas, errorMm, uncertaintyMm }: ErrorMap): Message[] {
  return [
    imageMessage(OUTPUT.error, { size, voxelToRas, voxels: errorMm }),
    imageMessage(OUTPUT.uncertainty, { size, voxelToRas, voxels: uncertaintyMm }),
  ]
}

function supportedPoints(map: ErrorMap): Vec3[] {
  const supported = [...map.evidence.keys()].filter((index) => map.evidence[index] === Evidence.supported)
  const every = Math.ceil(supported.length / FITTED_POINTS)
  return supported.filter((_, n) => n % every === 0).map((index) => rasOfIndex(map, index))
}

/** A TRANSFORM holds only a matrix: the correction's rigid part, stated as the registration is, so that it can replace it. */
export function proposeCorrection(session: LiveSession, { registration }: Roles): Message | null {
  const estimate = session.stale ? null : session.answer?.assessment.estimate
  const points = estimate ? supportedPoints(estimate.map) : []
  if (!estimate?.correctedUsToMri || points.length < 3) return null
  const usToMri = (session.inputs.proposed = rigidPart(estimate.correctedUsToMri, points))
  const stated = restated(usToMri, registration?.space ?? 'ras', registration?.direction === 'mri-to-us')
  return transformMessage(OUTPUT.correction, stated)
}

/** The answer to a GET_ message, in which an empty name asks for everything of the type. Null if it is unknown. */
export function answerRequest(type: string, device: string, session: LiveSession, roles: Roles): Message[] | null {
  const named = (messages: (Message | null)[]): Message[] => {
    const found = messages
      .filter((message) => message !== null)
      .filter((message) => !device || message.device === device)
    const none = statusMessage(device, StatusCode.notFound, 'not-found', 'There is no current result of that name.')
    return found.length > 0 ? found : [none]
  }
  const map = session.stale ? null : session.answer?.assessment.estimate.map
  if (type === 'GET_IMAGE') return named(map ? mapMessages(map) : [])
  if (type.startsWith('GET_TRANS')) return named([proposeCorrection(session, roles)])
  if (type === 'GET_STRING') return named([verdictMessages(session.state)[0]])
  if (type === 'GET_STATUS') return [verdictMessages(session.state)[1]]
  return type === 'GET_CAPABIL' ? [capabilityMessage('Shiftscope', TYPES)] : null
}
