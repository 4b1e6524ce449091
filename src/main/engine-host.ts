import { EventEmitter } from 'node:events'
import { join } from 'node:path'
import { app, MessageChannelMain, utilityProcess, type MessagePortMain, type UtilityProcess } from 'electron'
import type { ChosenPaths } from './chosen-paths.ts'
import type { FromEngine, ToEngine } from './engine/host-messages.ts'

const ENGINE_SCRIPT = join(import.meta.dirname, '..', 'node', 'engine.js')

/** Runs the engine in a process of its own, so that neither its work nor its crash reaches the window. */
export class EngineHost extends EventEmitter<{ exit: [] }> {
  private engine: UtilityProcess | undefined

  constructor(private readonly chosen: ChosenPaths) {
    super()
  }

  /** Starts the engine ahead of the first call. */
  warmUp(): void {
    this.engine ??= this.start()
  }

  /** A port for the window. After a crash this starts a new engine. */
  connect(): MessagePortMain {
    const { port1, port2 } = new MessageChannelMain()
    this.engine ??= this.start()
    this.engine.postMessage({ kind: 'connect' } satisfies ToEngine, [port1])
    return port2
  }

  private start(): UtilityProcess {
    const engine = utilityProcess.fork(ENGINE_SCRIPT, [app.getPath('userData')], { serviceName: 'Shiftscope engine' })
    engine.on('message', (message: FromEngine) => {
      if (message.kind === 'grant') return void this.chosen.add(message.paths)
      const refused = message.paths.filter((path) => !this.chosen.includes(path))
      engine.postMessage({ kind: 'checked', id: message.id, refused } satisfies ToEngine)
    })
    engine.once('exit', () => {
      this.engine = undefined
      this.emit('exit')
    })
    return engine
  }
}
