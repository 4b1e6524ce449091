import { engineCalls } from '../../ipc/engine-calls.ts'
import { engineHandlers } from './handlers.ts'
import type { FromEngine, ToEngine } from './host-messages.ts'
import { serve, type Host } from './serve.ts'

const { parentPort } = process
const checks = new Map<number, (refused: readonly string[]) => void>()
let nextCheck = 0

const host: Host = {
  dataFolder: process.argv[2],
  grant: (paths) => parentPort.postMessage({ kind: 'grant', paths } satisfies FromEngine),
  notChosen: (paths) =>
    new Promise((answer) => {
      checks.set(++nextCheck, answer)
      parentPort.postMessage({ kind: 'check', id: nextCheck, paths } satisfies FromEngine)
    }),
}

parentPort.on('message', ({ data, ports: [port] }) => {
  const message = data as ToEngine
  if (message.kind === 'checked') {
    checks.get(message.id)?.(message.refused)
    checks.delete(message.id)
  } else {
    const server = serve(engineCalls, engineHandlers, host, (reply) => port.postMessage(reply))
    port.on('message', (event) => void server.receive(event.data))
    port.on('close', server.cancelAll)
    port.start()
  }
})
