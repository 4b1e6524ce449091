import { readFile } from 'node:fs/promises'
import { z } from 'zod'
import { InputError } from '../../core/job/input-error.ts'
import { MODEL_CARD_VERSION, type ModelCard } from '../../core/networks/model-card.ts'
import { elementCount, parametersOf, type Network } from '../../core/networks/network.ts'
import { aboutFile } from '../files/about-file.ts'
import { writeAtomically } from '../files/write-atomically.ts'
import { decodeOnnx, encodeOnnx, type Model } from './onnx-model.ts'

export interface SavedModel<Card> extends Model {
  readonly card: Card
}

/** The card travels inside the ONNX file. A copy is written beside it, for people to read. */
export async function writeModel(path: string, model: SavedModel<ModelCard>): Promise<void> {
  const card = `${JSON.stringify(model.card, null, 2)}\n`
  await writeAtomically(path, encodeOnnx(model, card))
  await writeAtomically(path.replace(/(\.onnx)?$/i, '.card.json'), card)
}

/** `networkOf` rebuilds the network that the card describes, so that either runtime can run the file's weights. */
export async function readModel<Card extends ModelCard>(
  path: string,
  schema: z.ZodType<Card>,
  networkOf: (card: Card) => Network,
): Promise<SavedModel<Card>> {
  const refuse = (cause: string): never => {
    throw new InputError(`${path}: ${cause} Give the model.onnx that "shiftscope train" wrote.`)
  }
  const bytes = await aboutFile(path, () => readFile(path))
  let decoded: ReturnType<typeof decodeOnnx>
  let stated: { version?: unknown } | null
  try {
    decoded = decodeOnnx(bytes)
    stated = JSON.parse(decoded.card ?? 'null')
  } catch {
    return refuse('It is not an ONNX file, or it is damaged.')
  }
  if (!stated) return refuse('It has no Shiftscope model card.')
  if (Number(stated.version) > MODEL_CARD_VERSION) {
    throw new InputError(`${path}: A newer Shiftscope made this model. Update Shiftscope to use it.`)
  }
  const { data: card, error } = schema.safeParse(stated)
  if (error) return refuse(`Its card describes another kind of model.\n${z.prettifyError(error)}\n`)

  const network = networkOf(card)
  for (const [name, { shape }] of Object.entries(parametersOf(network))) {
    const stored = decoded.weights[name]
    const whole = stored?.shape.join() === shape.join() && stored.values.length === elementCount(shape)
    if (!whole || !stored.values.every(Number.isFinite)) refuse(`Its weights "${name}" are missing or damaged.`)
  }
  return { network, weights: decoded.weights, card }
}
