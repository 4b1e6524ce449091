import type { Affine } from '../../core/geometry/affine.ts'
import type { Vec3 } from '../../core/geometry/vec3.ts'
import { InputError } from '../../core/job/input-error.ts'
import { MAX_COORDINATE_MM } from '../formats/limits.ts'
import {
  floatFields,
  MATRIX_BYTES,
  matrixField,
  nameField,
  readMatrix,
  readName,
  readVector,
  requireLength,
  shortFields,
} from './fields.ts'
import { US_ASCII, UTF_8, type Message } from './message.ts'

const TDATA_ELEMENT_BYTES = 70
const POINT_ELEMENT_BYTES = 136

export const StatusCode = { ok: 1, notFound: 4, notReady: 13 } as const

export interface Pose {
  readonly device: string
  readonly matrix: Affine
  /** False when the sender marks it so, or its numbers are impossible. */
  readonly valid: boolean
  readonly timestamp: number
}

export interface Point {
  readonly label: string
  readonly position: Vec3
}

const inRange = (values: readonly number[]): boolean => values.every((value) => Math.abs(value) < MAX_COORDINATE_MM)

function elements(content: Buffer, bytesEach: number): Buffer[] {
  requireLength(content.length % bytesEach === 0)
  return Array.from({ length: content.length / bytesEach }, (_, n) => content.subarray(n * bytesEach))
}

/** The poses of a TRANSFORM or TDATA. PLUS says in the metadata which tools are out of view. */
export function parsePoses({ type, device, content, metadata, timestamp = 0 }: Message): Pose[] {
  const pose = (name: string, matrix: Affine, status = 'OK'): Pose => ({
    device: name,
    matrix,
    valid: status === 'OK' && inRange(matrix),
    timestamp,
  })
  if (type === 'TRANSFORM') {
    requireLength(content.length === MATRIX_BYTES)
    return [pose(device, readMatrix(content, 0), metadata?.get('TransformStatus'))]
  }
  const statuses = [...(metadata ?? [])].filter(([key]) => key.endsWith('Status'))
  // The key holds the whole name, and the element only its first 20 characters.
  const statusOf = new Map(statuses.map(([key, status]) => [key.replace(/Status$/, '').slice(0, 20), status]))
  return elements(content, TDATA_ELEMENT_BYTES).map((element) => {
    const name = readName(element, 0, 20)
    return pose(name, readMatrix(element, 22), statusOf.get(name))
  })
}

export function parsePoints({ content }: Message): Point[] {
  const points = elements(content, POINT_ELEMENT_BYTES).map((element) => ({
    label: readName(element, 0, 64),
    position: readVector(element, 100),
  }))
  if (!points.every(({ position }) => inRange(position))) throw new InputError('A position in it is out of range.')
  return points
}

export function parseString({ content }: Message): string {
  requireLength(content.length >= 4 && content.length >= 4 + content.readUInt16BE(2))
  return readName(content, 4, content.readUInt16BE(2))
}

export function transformMessage(device: string, matrix: Affine): Message {
  return { type: 'TRANSFORM', device, content: matrixField(matrix) }
}

export function pointMessage(device: string, points: readonly Point[]): Message {
  const parts = points.flatMap(({ label, position }) => [
    nameField(label, 64),
    nameField('Fiducial', 32),
    Buffer.alloc(4, 255),
    floatFields([...position, 0]),
    nameField('', 20),
  ])
  return { type: 'POINT', device, content: Buffer.concat(parts) }
}

export function stringMessage(device: string, text: string): Message {
  const bytes = Buffer.from(text).subarray(0, 0xffff)
  const encoding = bytes.length === text.length ? US_ASCII : UTF_8
  return { type: 'STRING', device, content: Buffer.concat([shortFields([encoding, bytes.length]), bytes]) }
}

export function statusMessage(device: string, code: number, name: string, text: string): Message {
  const parts = [shortFields([code, 0, 0, 0, 0]), nameField(name, 20), Buffer.from(`${text}\0`)]
  return { type: 'STATUS', device, content: Buffer.concat(parts) }
}

export function capabilityMessage(device: string, types: readonly string[]): Message {
  return { type: 'CAPABILITY', device, content: Buffer.concat(types.map((type) => nameField(type, 12))) }
}

/** Asks a server for TDATA, as fast as it has any and in its own frame. */
export function startTrackingMessage(device: string): Message {
  return { type: 'STT_TDATA', device, content: Buffer.alloc(36) }
}
