import { setImmediate } from 'node:timers/promises'
import { mean } from 'simple-statistics'
import { InputError } from '../../core/job/input-error.ts'
import { checkpoint, type Job } from '../../core/job/job.ts'
import { adamStep, startAdam } from '../../core/networks/adam.ts'
import { initialWeights, type Network, type Tensors } from '../../core/networks/network.ts'
import { learningRateAt, type TrainingSettings } from '../../core/networks/training-settings.ts'
import { seededRandom, type Random } from '../../core/numeric/random.ts'
import { gradientsOn, lossOn, type Loss } from './gradients.ts'
import { readTrainingState, writeTrainingState, type Epoch, type TrainingState } from './training-state.ts'

/** What is to be learnt. A batch holds the network's inputs and whatever else the loss needs. */
export interface Problem {
  readonly network: Network
  readonly loss: Loss
  /** Describes the network and the data, so that a checkpoint of another run is never resumed. */
  readonly identity: unknown
  readonly stepsPerEpoch: number
  /** Must depend on nothing but its arguments. Steps count from 0 through the whole run. */
  readonly trainingBatch: (step: number, random: Random) => Tensors | Promise<Tensors>
  /** Gets the same random numbers in every epoch. */
  readonly validationBatches: (random: Random) => Iterable<Tensors> | AsyncIterable<Tensors>
}

export interface Fit {
  /** From the epoch with the best validation loss. */
  readonly weights: Tensors
  readonly bestEpoch: number
  readonly epochs: readonly Epoch[]
}

const SAVE_EVERY_MS = 60_000
const [FIRST_ANNOUNCEMENT_MS, ANNOUNCE_EVERY_MS] = [3000, 15_000]

function timeInWords(milliseconds: number): string {
  const minutes = milliseconds / 60_000
  if (minutes < 1.5) return `${Math.ceil(60 * minutes)} s`
  return minutes < 90 ? `${Math.round(minutes)} min` : `${(minutes / 60).toFixed(1)} h`
}

async function endEpoch(problem: Problem, state: TrainingState, seed: number, job: Job): Promise<void> {
  const losses: number[] = []
  for await (const batch of problem.validationBatches(seededRandom(seed, 'validation'))) {
    losses.push(lossOn(problem.loss, state.adam.weights, batch))
    await setImmediate()
    job.signal.throwIfAborted()
  }
  const ended = { epoch: state.epochs.length + 1, trainingLoss: mean(state.losses), validationLoss: mean(losses) }
  state.epochs.push(ended)
  state.losses = []
  if (!state.best || ended.validationLoss < state.best.validationLoss) {
    state.best = { ...ended, weights: structuredClone(state.adam.weights) }
  }
}

/** Trains with Adam, keeping a checkpoint and the curves in `folder`. Called again, it carries on from where it stopped. */
export async function fit(
  problem: Problem,
  { settings, seed, folder }: { settings: TrainingSettings; seed: number; folder: string },
  job: Job,
): Promise<Fit> {
  // At a constant rate, no step depends on when the run will end, so it may be given longer.
  const binding = { ...settings, patience: null, ...(settings.schedule === 'constant' && { epochs: null }) }
  const identity = JSON.stringify([problem.identity, problem.stepsPerEpoch, binding, seed])
  const state = (await readTrainingState(folder, identity)) ?? {
    identity,
    adam: startAdam(initialWeights(problem.network, seed)),
    epochs: [],
    losses: [],
    best: null,
  }
  const { adam, epochs } = state
  const steps = settings.epochs * problem.stepsPerEpoch
  const finished = (): boolean =>
    epochs.length >= Math.min(settings.epochs, (state.best?.epoch ?? 0) + settings.patience)

  let announced = { step: adam.step, time: performance.now(), waitMs: FIRST_ANNOUNCEMENT_MS }
  let savedAt = announced.time
  let stage = adam.step > 0 ? `Resuming in epoch ${epochs.length + 1}` : 'Training'
  try {
    while (!finished()) {
      checkpoint(job, stage, adam.step / steps)
      if (state.losses.length === problem.stepsPerEpoch) {
        await endEpoch(problem, state, seed, job)
        await writeTrainingState(folder, state)
        continue
      }
      const batch = await problem.trainingBatch(adam.step, seededRandom(seed, 'step', adam.step))
      const { loss, gradients } = gradientsOn(problem.loss, adam.weights, batch)
      if (!Number.isFinite(loss))
        throw new InputError(`Training diverged in epoch ${epochs.length + 1}. Lower the learning rate.`)
      adamStep(adam, gradients, learningRateAt(settings, (adam.step + 0.5) / steps))
      state.losses.push(loss)

      const now = performance.now()
      if (now - announced.time > announced.waitMs || adam.step === problem.stepsPerEpoch) {
        const left = timeInWords(((now - announced.time) / (adam.step - announced.step)) * (steps - adam.step))
        const validation = epochs.length > 0 ? `, validation ${epochs.at(-1)!.validationLoss.toPrecision(3)}` : ''
        stage = `Epoch ${epochs.length + 1} of ${settings.epochs}: loss ${mean(state.losses).toPrecision(3)}${validation}, about ${left} left`
        announced = { step: adam.step, time: now, waitMs: ANNOUNCE_EVERY_MS }
      }
      if (now - savedAt > SAVE_EVERY_MS) {
        await writeTrainingState(folder, state)
        savedAt = now
      }
      // Lets Ctrl-C be heard.
      await setImmediate()
    }
  } catch (error) {
    if (job.signal.aborted) await writeTrainingState(folder, state)
    throw error
  }
  return { weights: state.best!.weights, bestEpoch: state.best!.epoch, epochs }
}
