import { z } from 'zod'

const dialogOptions = {
  title: z.string(),
  filters: z.array(z.object({ name: z.string(), extensions: z.array(z.string()) })).optional(),
}

/** What the window may ask of the main process. A path becomes reachable only by coming out of one of these. */
export const mainRequests = {
  choosePaths: z.object({ ...dialogOptions, pick: z.enum(['file', 'files', 'folder']) }),
  chooseSavePath: z.object({ ...dialogOptions, fileName: z.string() }),
  /** The paths on the command line. */
  launchPaths: z.undefined(),
  /** Keeps a chosen path reachable after a restart, under a name such as `library`. */
  rememberPaths: z.object({ name: z.string().max(64), paths: z.array(z.string()).max(64) }),
  recallPaths: z.object({ name: z.string() }),
  showInFolder: z.object({ path: z.string() }),
  printToPdf: z.object({ html: z.string(), path: z.string() }),
}

export interface MainResponses {
  /** Empty when the dialog was dismissed. */
  choosePaths: string[]
  chooseSavePath: string | null
  launchPaths: string[]
  rememberPaths: void
  recallPaths: string[]
  showInFolder: void
  printToPdf: void
}

export type MainCallName = keyof typeof mainRequests
export type MainRequest<Name extends MainCallName> = z.infer<(typeof mainRequests)[Name]>
