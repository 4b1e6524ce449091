import { create } from 'zustand'
import type { MethodDetails } from '../../ipc/estimator-calls.ts'
import { callEngine, type CallRequest } from '../bridge/engine.ts'
import { main } from '../bridge/main.ts'
import { attempt } from '../shell/notify.ts'

type Choice = CallRequest<'describeMethod'>
export type Method = Choice & MethodDetails

/** How the review and the library estimate. Theatre always matches, and shares the calibration. */
export const useMethod = create<Method>(() => ({ estimator: 'matching' }))

let asked: Choice = useMethod.getState()

async function take({ estimator, model }: Choice): Promise<void> {
  const choice = (asked = { estimator, model })
  const details = await callEngine('describeMethod', choice)
  if (choice === asked) useMethod.setState({ ...choice, ...details }, true)
}

export const setMethod = (choice: Choice): void => attempt('The estimator could not be set up', () => take(choice))

export function chooseModel(): void {
  attempt('The model was not changed', async () => {
    const filters = [{ name: 'ONNX model', extensions: ['onnx'] }]
    const [model] = await main.call('choosePaths', { title: 'Model', pick: 'file', filters })
    if (model) await take({ estimator: 'focal-error-net', model })
  })
}

async function setCalibration(path?: string): Promise<void> {
  await callEngine('setCalibration', path)
  await take(asked)
}

export function chooseCalibration(): void {
  attempt('The calibration was not changed', async () => {
    const filters = [{ name: 'Calibration', extensions: ['json'] }]
    const [path] = await main.call('choosePaths', { title: 'Calibration', pick: 'file', filters })
    if (path) await setCalibration(path)
  })
}

export const dropCalibration = (): void => attempt('The calibration was not changed', setCalibration)

// The engine applies the calibration by itself, so asking about it can wait until the page is drawn.
requestIdleCallback(() => setMethod(asked), { timeout: 1000 })
