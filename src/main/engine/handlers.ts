import type { EngineContract } from '../../ipc/engine-calls.ts'
import { datasetHandlers } from './dataset-handlers.ts'
import type { Handlers } from './handler.ts'
import { reviewHandlers } from './review-handlers.ts'

export const engineHandlers: Handlers<EngineContract> = {
  ...reviewHandlers,
  ...datasetHandlers,
}
