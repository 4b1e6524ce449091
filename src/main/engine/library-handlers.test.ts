import { expect, test } from 'vitest'
import { put } from '../../../test/format-samples.ts'
import { scratchFolder } from '../../../test/run-cli.ts'
import { listLibrary } from '../../engine/library/list-library.ts'
import { libraryCalls } from '../../ipc/library-calls.ts'

test('the window can ask about the demo’s cases, as they are listed', async () => {
  const folder = scratchFolder()
  for (const name of ['Synthetic1-FLAIR.nii', 'Synthetic1-US-before.nii']) put(folder, name, name)
  const [{ found }] = (await listLibrary(folder, {})).cases
  expect(libraryCalls.checkCase.request.parse(found)).toEqual(found)
})
