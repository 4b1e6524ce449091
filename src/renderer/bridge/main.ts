import type { Bridge } from '../../ipc/bridge.ts'

/** Dialogs and remembered paths: `main.call('choosePaths', …)`. */
export const main = (window as unknown as { shiftscope: Bridge }).shiftscope
