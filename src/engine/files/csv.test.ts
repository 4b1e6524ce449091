import { expect, test } from 'vitest'
import { toCsv } from './csv.ts'

test('text stays text in a spreadsheet, and numbers stay numbers', () => {
  const csv = toCsv([
    { note: '=1+1', value: -1.5, done: true },
    { note: '-5 mm; "Zoë"', value: NaN, done: null },
  ])
  expect(csv).toBe(`\ufeffnote,value,done\n'=1+1,-1.5,true\n"'-5 mm; ""Zoë""",,\n`)
})

test('an empty table keeps its header', () => {
  expect(toCsv([], ['case', 'verdict'])).toBe('\ufeffcase,verdict\n')
})
