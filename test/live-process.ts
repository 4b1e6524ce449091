import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { connect, type Socket } from 'node:net'
import { resolve } from 'node:path'
import { createInterface } from 'node:readline'
import { setTimeout } from 'node:timers/promises'

const cli = resolve(import.meta.dirname, '../out/node/cli.js')

/** Waits for a condition, but not for ever. */
export async function until<Value>(find: () => Value, limitMs = 90_000): Promise<NonNullable<Value>> {
  for (const end = Date.now() + limitMs; Date.now() < end; await setTimeout(5)) {
    const found = find()
    if (found) return found
  }
  throw new Error(`This never came true: ${find.toString()}`)
}

/** A raw connection to a port of our own on loopback, which discards what it is sent. */
export async function dial(port: number, localAddress?: string): Promise<Socket> {
  const socket = connect({ host: '127.0.0.1', port, localAddress }).on('error', () => {})
  await once(socket, 'connect')
  return socket.resume()
}

export const write = (socket: Socket, bytes: Uint8Array) => new Promise((written) => socket.write(bytes, written))

/** Starts the built `shiftscope live --json`. Each line is kept with the time at which it came. */
export function startLive(args: string[]) {
  const child = spawn(process.execPath, [cli, 'live', '--json', ...args])
  const exited = once(child, 'close')
  const lines: ReturnType<typeof JSON.parse>[] = []
  const messages: string[] = []
  createInterface(child.stdout).on('line', (line) => lines.push({ ...JSON.parse(line), at: performance.now() }))
  createInterface(child.stderr).on('line', (line) => messages.push(line))
  const line = (test: (line: (typeof lines)[number]) => unknown) =>
    until(() => {
      const found = lines.find(test)
      if (!found && child.exitCode !== null) throw new Error(messages.join('\n'))
      return found
    })
  return {
    pid: child.pid,
    lines,
    messages,
    line,
    port: async (): Promise<number> => (await line(({ listening }) => listening)).listening,
    async stop(): Promise<number | null> {
      child.kill('SIGINT')
      return (await exited)[0]
    },
  }
}
