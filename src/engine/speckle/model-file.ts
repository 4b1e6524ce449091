import { bayesianNetwork } from '../../core/speckle/network/bayesian-network.ts'
import { speckleCardSchema, type SpeckleModel } from '../../core/speckle/network/model.ts'
import { resourcePath } from '../files/resource-path.ts'
import { readModel } from '../networks/model-file.ts'

/** The shipped model, unless a path is given. */
export function readSpeckleModel(path = resourcePath('models/speckle.onnx')): Promise<SpeckleModel> {
  return readModel(path, speckleCardSchema, ({ network }) => bayesianNetwork(network.hidden))
}
