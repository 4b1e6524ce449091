import { isTypedArray } from 'node:util/types'

/** Shared memory cannot leave its process, and a view would take its whole buffer along, so such arrays are copied. */
export function sendable(value: unknown): unknown {
  if (isTypedArray(value)) {
    if (value.buffer instanceof ArrayBuffer && value.byteLength === value.buffer.byteLength) return value
    // A Buffer's own slice does not copy.
    return Buffer.isBuffer(value) ? new Uint8Array(value) : value.slice()
  }
  if (Array.isArray(value)) return value.map(sendable)
  if (value?.constructor !== Object) return value
  return Object.fromEntries(Object.entries(value).map(([key, entry]) => [key, sendable(entry)]))
}
