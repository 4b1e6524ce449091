const MAX_WAITING_BYTES = 400e6
const MAX_WAITING_TASKS = 24

/** Writes in order without holding up a verdict. Images have a lane of their own, so reports never delay them. */
export class SaveQueue {
  /** The last failure. It stays, since what was not saved stays unsaved. */
  problem: string | null = null
  private readonly lanes = { images: Promise.resolve(), results: Promise.resolve() }
  private bytes = 0
  private tasks = 0

  constructor(private readonly onChange: () => void) {}

  /** When the disk falls behind, input must wait, or memory would grow without bound. */
  get isBehind(): boolean {
    return this.bytes > MAX_WAITING_BYTES || this.tasks > MAX_WAITING_TASKS
  }

  /** `bytes` is the memory that the task keeps alive. A result waits for the images before it. Never rejects. */
  add(lane: 'images' | 'results', bytes: number, write: () => Promise<unknown>): Promise<void> {
    const count = (sign: number): void => {
      this.bytes += sign * bytes
      this.tasks += sign
      this.onChange()
    }
    count(1)
    return (this.lanes[lane] = Promise.all([this.lanes.images, this.lanes[lane]])
      .then(write)
      .catch((error: Error) => (this.problem = `Not everything was saved. ${error.message}`))
      .then(() => count(-1)))
  }

  async drained(): Promise<void> {
    while (this.tasks > 0) await Promise.all(Object.values(this.lanes))
  }
}
