import { once } from 'node:events'
import { connect, createServer, type AddressInfo, type Server, type Socket } from 'node:net'
import { InputError } from '../../core/job/input-error.ts'
import { allowedPeers } from './allowed-peers.ts'
import type { Received } from './decoder.ts'
import type { HeaderVersion, Message } from './message.ts'
import { Peer } from './peer.ts'

const MAX_PEERS = 16
/** Of unfinished messages and volumes, over all peers. */
const MAX_HELD_BYTES = 1.3e9
const CONNECT_TIMEOUT_MS = 3000
const RETRY_MS = 500

const LISTEN_FAULTS: Record<string, string> = {
  EADDRINUSE: 'Another program is listening there. Close it, choose another port, or connect to it instead.',
  EACCES: 'This user may not listen on that port. Choose one above 1023.',
  EADDRNOTAVAIL: 'This computer has no such address. Give one of its own.',
}

export interface LinkOptions {
  readonly headerVersion?: HeaderVersion
  readonly stallMs?: number
  readonly onReceived: (received: Received, from: Peer) => void
  readonly onJoined?: (peer: Peer) => void
  readonly onLeft?: (peer: Peer, reason: string | null) => void
  /** A connection that was never made. */
  readonly onProblem?: (text: string) => void
}

/** An OpenIGTLink server or client. Whatever a peer does, it keeps running. */
export class Link {
  readonly peers = new Set<Peer>()
  private server: Server | undefined
  private dialling: Socket | undefined
  private retry: NodeJS.Timeout | undefined
  private paused = false
  private closed = false

  constructor(private readonly options: LinkOptions) {}

  /** Gives the port, which the system picks if `port` is 0. */
  async listen(host: string, port: number, allow: readonly string[] = []): Promise<number> {
    const isAllowed = allowedPeers(host, allow)
    const server = createServer((socket) => {
      const { remoteAddress } = socket
      if (remoteAddress && isAllowed(remoteAddress)) return this.adopt(socket)
      socket.destroy()
      if (remoteAddress) this.options.onProblem?.(`${remoteAddress} tried to connect, and is not an allowed peer.`)
    })
    await once(server.listen(port, host), 'listening').catch((error: NodeJS.ErrnoException) => {
      throw new InputError(`Cannot listen on ${host}:${port}. ${LISTEN_FAULTS[error.code ?? ''] ?? error.message}`)
    })
    this.server = server.on('error', (error) => this.options.onProblem?.(error.message))
    return (server.address() as AddressInfo).port
  }

  /** Keeps trying, and connects again whenever the connection ends. */
  connect(host: string, port: number): void {
    const socket = (this.dialling = connect({ host, port, timeout: CONNECT_TIMEOUT_MS }))
    const failed = ({ code }: NodeJS.ErrnoException): void =>
      this.options.onProblem?.(`${host}:${port} does not answer (${code}). Trying again.`)
    socket.on('error', failed)
    socket.once('timeout', () => socket.destroy(Object.assign(new Error(), { code: 'ETIMEDOUT' })))
    socket.once('connect', () => {
      // With nothing listening on a high port, TCP can connect a socket to itself.
      if (socket.localPort === port && socket.localAddress === socket.remoteAddress) socket.destroy()
      else this.adopt(socket.setTimeout(0).off('error', failed))
    })
    socket.once('close', () => {
      if (!this.closed) this.retry = setTimeout(() => this.connect(host, port), RETRY_MS)
    })
  }

  broadcast(messages: readonly Message[]): void {
    for (const peer of this.peers) for (const message of messages) peer.send(message)
  }

  setPaused(paused: boolean): void {
    if (paused === this.paused) return
    this.paused = paused
    for (const peer of this.peers) peer.setPaused(paused)
  }

  async close(): Promise<void> {
    this.closed = true
    clearTimeout(this.retry)
    this.dialling?.destroy()
    for (const peer of this.peers) peer.drop(null)
    if (this.server?.listening) await once(this.server.close(), 'close')
  }

  private adopt(socket: Socket): void {
    const { headerVersion = 1, stallMs = 10_000, onReceived, onJoined, onLeft } = this.options
    // Refusing the newcomer would let vanished peers lock the navigation system out.
    if (this.peers.size >= MAX_PEERS)
      this.dropWorst(({ heardAt }) => -heardAt, `It was the longest silent of more than ${MAX_PEERS} peers.`)
    const peer: Peer = new Peer(socket, {
      headerVersion,
      stallMs,
      onReceived: (received) => onReceived(received, peer),
      onBytes: () => {
        if ([...this.peers].reduce((sum, { heldBytes }) => sum + heldBytes, 0) > MAX_HELD_BYTES)
          this.dropWorst(({ heldBytes }) => heldBytes, 'Its unfinished images took too much memory.')
      },
      onClosed: (reason) => {
        this.peers.delete(peer)
        onLeft?.(peer, reason)
      },
    })
    peer.setPaused(this.paused)
    this.peers.add(peer)
    onJoined?.(peer)
  }

  private dropWorst(badness: (peer: Peer) => number, reason: string): void {
    const [worst] = [...this.peers].sort((a, b) => badness(b) - badness(a))
    this.peers.delete(worst)
    worst.drop(reason)
  }
}
