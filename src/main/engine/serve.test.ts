import { once } from 'node:events'
import { join, resolve } from 'node:path'
import { expect, test } from 'vitest'
import { z } from 'zod'
import { scratchFolder } from '../../../test/run-cli.ts'
import { sharedArray } from '../../core/compute/compute.ts'
import { engineCall } from '../../ipc/engine-call.ts'
import { ChosenPaths } from '../chosen-paths.ts'
import { serve } from './serve.ts'

const calls = {
  read: engineCall()({ request: z.object({ path: z.string() }), paths: ({ path }) => [path] }),
  wait: engineCall()({ request: z.object({}), paths: () => [] }),
}

function start() {
  const chosen = new ChosenPaths(join(scratchFolder(), 'paths.json'))
  chosen.add([resolve('cases')])
  const replies = []
  const handlers = {
    read: () => ({ volumes: [sharedArray(Float32Array, 3).fill(7)] }),
    wait: (_request, { job }) => job.signal.aborted || once(job.signal, 'abort'),
  }
  const host = {
    dataFolder: '',
    grant() {},
    notChosen: async (paths) => paths.filter((path) => !chosen.includes(path)),
  }
  const server = serve(calls, handlers, host, (reply) => replies.push(reply))
  const call = (name, request) => server.receive({ kind: 'call', id: 1, name, request }).then(() => replies.at(-1))
  return { server, call }
}

test('a file in a chosen folder is served, in arrays that can leave the process', async () => {
  const { result } = await start().call('read', { path: resolve('cases', 'a', 'mri.nii') })
  expect([...result.volumes[0]]).toEqual([7, 7, 7])
  expect(result.volumes[0].buffer).toBeInstanceOf(ArrayBuffer)
})

test.each([resolve('cases-2', 'mri.nii'), `${resolve('cases')}/../mri.nii`, join('cases', 'mri.nii')])(
  '%s was not chosen, and is refused',
  async (path) => {
    const { failure } = await start().call('read', { path })
    expect(failure).toEqual({ cause: 'input', message: expect.stringContaining('not among the files that you chose') })
  },
)

test('an unknown call or a malformed request reaches no handler', async () => {
  const { call } = start()
  expect((await call('toString', {})).failure.cause).toBe('fault')
  expect((await call('read', { path: 3 })).failure.cause).toBe('fault')
})

test('a call can be cancelled', async () => {
  const { server, call } = start()
  const reply = call('wait', {})
  await server.receive({ kind: 'cancel', id: 1 })
  expect((await reply).failure.cause).toBe('cancelled')
})

test('only chosen paths are remembered for the next launch', () => {
  const [folder, other] = [scratchFolder(), scratchFolder()]
  const first = new ChosenPaths(join(folder, 'paths.json'))
  first.add([folder])
  first.remember('library', [folder, other])
  const next = new ChosenPaths(join(folder, 'paths.json'))
  expect(next.includes(folder)).toBe(false)
  expect(next.recall('library')).toEqual([folder])
  expect([next.includes(folder), next.includes(other)]).toEqual([true, false])
})
