import { datasetCalls } from './dataset-calls.ts'
import { estimatorCalls } from './estimator-calls.ts'
import { libraryCalls } from './library-calls.ts'
import { reviewCalls } from './review-calls.ts'
import { speckleCalls } from './speckle-calls.ts'
import { savedCalls } from './saved-calls.ts'
import { theatreCalls } from './theatre-calls.ts'

/** Everything that the window may ask of the engine. Each workspace brings a table, and its handlers in `main/engine`. */
export const engineCalls = {
  ...reviewCalls,
  ...savedCalls,
  ...estimatorCalls,
  ...libraryCalls,
  ...theatreCalls,
  ...datasetCalls,
  ...speckleCalls,
}

export type EngineContract = typeof engineCalls
export type EngineCallName = keyof EngineContract
