import type { EngineContract } from '../../ipc/engine-calls.ts'
import { datasetHandlers } from './dataset-handlers.ts'
import { estimatorHandlers } from './estimator-handlers.ts'
import type { Handlers } from './handler.ts'
import { libraryHandlers } from './library-handlers.ts'
import { reviewHandlers } from './review-handlers.ts'
import { speckleHandlers } from './speckle-handlers.ts'
import { savedHandlers } from './saved-handlers.ts'
import { theatreHandlers } from './theatre-handlers.ts'

export const engineHandlers: Handlers<EngineContract> = {
  ...reviewHandlers,
  ...savedHandlers,
  ...estimatorHandlers,
  ...libraryHandlers,
  ...theatreHandlers,
  ...datasetHandlers,
  ...speckleHandlers,
}
