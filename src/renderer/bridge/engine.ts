import type { z } from 'zod'
import type { Progress } from '../../core/job/job.ts'
import { Channel } from '../../ipc/bridge.ts'
import type { EventOf, ResponseOf } from '../../ipc/engine-call.ts'
import type { EngineCallName, EngineContract } from '../../ipc/engine-calls.ts'
import type { EngineReply, EngineRequest, Failure } from '../../ipc/engine-messages.ts'
import { PieceJoiner } from '../../ipc/pieces.ts'
import { main } from './main.ts'

export type CallRequest<Name extends EngineCallName> = z.input<EngineContract[Name]['request']>
export type CallResponse<Name extends EngineCallName> = ResponseOf<EngineContract[Name]>

export interface CallOptions<Name extends EngineCallName> {
  readonly signal?: AbortSignal
  readonly onProgress?: (progress: Progress) => void
  readonly onEvent?: (event: EventOf<EngineContract[Name]>) => void
}

export class EngineError extends Error {
  constructor(readonly failure: Failure) {
    super(failure.message)
  }
}

export const failedBy = (error: unknown, cause: Failure['cause']): boolean =>
  error instanceof EngineError && error.failure.cause === cause

const CANCELLED: Failure = { cause: 'cancelled', message: 'Cancelled.' }
const CRASHED: Failure = {
  cause: 'crashed',
  message: 'The engine stopped unexpectedly, perhaps for lack of memory. Nothing was lost, and you can try again.',
}

const listeners = new Map<number, (reply: EngineReply) => void>()
let connection: Promise<MessagePort> | undefined
let nextId = 0

function connect(): Promise<MessagePort> {
  return new Promise((connected) => {
    window.addEventListener('message', function accept({ source, data, ports: [port] }) {
      if (source !== window || data !== Channel.enginePort) return
      window.removeEventListener('message', accept)
      port.onmessage = ({ data: reply }: MessageEvent<EngineReply>) => listeners.get(reply.id)?.(reply)
      connected(port)
    })
    main.requestEnginePort()
  })
}

window.addEventListener('message', ({ source, data }) => {
  if (source !== window || data !== Channel.engineExit) return
  connection = undefined
  for (const [id, listener] of Array.from(listeners)) listener({ id, kind: 'failure', failure: CRASHED })
})

/** Runs a call of the contract in the engine, starting a new engine if the last one crashed. Rejects with an EngineError. */
export async function callEngine<Name extends EngineCallName>(
  name: Name,
  request: CallRequest<Name>,
  { signal, onProgress, onEvent = () => {} }: CallOptions<Name> = {},
): Promise<CallResponse<Name>> {
  const port = await (connection ??= connect())
  if (signal?.aborted) throw new EngineError(CANCELLED)
  const id = nextId++
  const send = (message: EngineRequest): void => port.postMessage(message)
  const cancel = (): void => {
    send({ kind: 'cancel', id })
    listeners.get(id)?.({ id, kind: 'failure', failure: CANCELLED })
  }
  signal?.addEventListener('abort', cancel)
  try {
    return await new Promise((resolve, reject) => {
      const pieces = new PieceJoiner()
      listeners.set(id, (reply) => {
        if (reply.kind === 'progress') onProgress?.(reply.progress)
        else if (reply.kind === 'piece') pieces.add(reply.piece)
        else if (reply.kind === 'event') onEvent(pieces.complete(reply.event) as EventOf<EngineContract[Name]>)
        else if (reply.kind === 'result') resolve(pieces.complete(reply.result) as CallResponse<Name>)
        else reject(new EngineError(reply.failure))
      })
      send({ kind: 'call', id, name, request })
    })
  } finally {
    listeners.delete(id)
    signal?.removeEventListener('abort', cancel)
  }
}
