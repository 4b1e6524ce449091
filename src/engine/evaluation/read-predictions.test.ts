import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, it } from 'vitest'
import { scratchFolder } from '../../../test/run-cli.ts'
import { patchKey, readPredictions } from './read-predictions.ts'

function read(text) {
  const path = join(scratchFolder(), 'mine.csv')
  writeFileSync(path, text)
  return readPredictions(path, new Set([0, 1].map((sample) => patchKey('Case1', sample))))
}

it('reads a table as a European spreadsheet saves it', async () => {
  const methods = await read('\ufeffCase;Sample;ErrorMm;uncertaintyMm\r\nCase1;0;2,5;0,25\r\nCase1;1;NaN;\r\n')
  expect([...methods.get('mine.csv').values()]).toEqual([{ errorMm: 2.5, spreadMm: 0.25, intervalMm: null }, null])
})

it.each([
  ['case,errorMm\nCase1,2', /needs a header with the columns case, sample, errorMm/],
  ['case,sample,errorMm\nCase1,2,1', /Line 2 names sample "2" of case "Case1", which the data set lacks/],
  ['case,sample,errorMm\nCase1,0,1\nCase1,0,2', /Line 3 .* a second time/],
  ['case,sample,errorMm\nCase1,0,large', /line 2, errorMm is "large"/],
  ['case,sample,errorMm\nCase1,0,2,5', /Line 2 has more cells than the header/],
])('refuses %j', async (text, message) => {
  await expect(read(text)).rejects.toThrow(message)
})
