import { z } from 'zod'
import { engineCall } from './engine-call.ts'

export const reviewCalls = {
  describeEngine: engineCall<{ threads: number }>()({ request: z.object({}), paths: () => [] }),
}
