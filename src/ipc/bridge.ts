import type { MainCallName, MainRequest, MainResponses } from './main-calls.ts'

/** Page code reaches only `call`; the preload script uses the others on its behalf. */
export const Channel = {
  call: 'call',
  dropped: 'dropped',
  enginePort: 'engine-port',
  engineExit: 'engine-exit',
  /** The app was started again, and `launchPaths` has a new answer. */
  launched: 'launched',
} as const

/** `window.shiftscope`. */
export interface Bridge {
  call<Name extends MainCallName>(name: Name, request: MainRequest<Name>): Promise<MainResponses[Name]>
  /** The paths of files that were dropped on the window, which thereby count as chosen. */
  acceptDrop(files: File[]): Promise<string[]>
  /** Starts the engine if need be. Its port arrives as a window message of `Channel.enginePort`, and its end as one of `Channel.engineExit`. */
  requestEnginePort(): void
}
