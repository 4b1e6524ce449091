import { QuestionError } from '../../core/cases/question.ts'
import { InputError } from '../../core/job/input-error.ts'
import { createJob } from '../../engine/compute/create-job.ts'
import type { EngineCalls } from '../../ipc/engine-call.ts'
import { engineRequestSchema, type EngineReply, type Failure } from '../../ipc/engine-messages.ts'
import { splitOff } from '../../ipc/pieces.ts'
import type { CallContext, Handlers } from './handler.ts'

export interface Host extends Pick<CallContext, 'dataFolder' | 'grant'> {
  readonly notChosen: (paths: readonly string[]) => Promise<readonly string[]>
}

export interface Server {
  readonly receive: (message: unknown) => Promise<void>
  readonly cancelAll: () => void
}

function failureOf(error: unknown, signal: AbortSignal): Failure {
  if (signal.aborted) return { cause: 'cancelled', message: 'Cancelled.' }
  if (error instanceof QuestionError) return { cause: 'input', message: error.message, question: error.question }
  if (error instanceof InputError) return { cause: 'input', message: error.message }
  console.error(error)
  return { cause: 'fault', message: error instanceof Error ? error.message : String(error) }
}

/** Answers one window's calls. A handler runs only once its request fits the schema and its paths were chosen. */
export function serve<Calls extends EngineCalls>(
  calls: Calls,
  handlers: Handlers<Calls>,
  host: Host,
  send: (reply: EngineReply) => void,
): Server {
  const running = new Map<number, AbortController>()
  const sendable = (id: number, value: unknown): unknown =>
    splitOff(value, (piece) => send({ id, kind: 'piece', piece }))

  async function run(
    id: number,
    name: keyof Calls & string,
    unchecked: unknown,
    signal: AbortSignal,
  ): Promise<unknown> {
    if (!Object.hasOwn(calls, name)) throw new Error(`The engine has no call named ${name}.`)
    const request = calls[name].request.parse(unchecked) as Parameters<Handlers<Calls>[typeof name]>[0]
    const [refused] = await host.notChosen(calls[name].paths(request).filter((path) => path !== undefined))
    if (refused !== undefined)
      throw new InputError(`${refused} is not among the files that you chose. Open it, or a folder that holds it.`)
    return handlers[name](request, {
      job: createJob({ signal, onProgress: (progress) => send({ id, kind: 'progress', progress }) }),
      dataFolder: host.dataFolder,
      grant: host.grant,
      emit: (event) => send({ id, kind: 'event', event: sendable(id, event) }),
    })
  }

  return {
    async receive(unchecked) {
      const { data: message } = engineRequestSchema.safeParse(unchecked)
      if (!message) return
      const { id } = message
      if (message.kind === 'cancel') return running.get(id)?.abort()
      const cancellation = new AbortController()
      running.set(id, cancellation)
      try {
        const result = await run(id, message.name, message.request, cancellation.signal)
        cancellation.signal.throwIfAborted()
        send({ id, kind: 'result', result: sendable(id, result) })
      } catch (error) {
        send({ id, kind: 'failure', failure: failureOf(error, cancellation.signal) })
      } finally {
        running.delete(id)
      }
    },
    cancelAll: () => running.forEach((cancellation) => cancellation.abort()),
  }
}
