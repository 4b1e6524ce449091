import { join } from 'node:path'
import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { expectNear, points } from '../../../test/arbitraries.ts'
import { put } from '../../../test/format-samples.ts'
import { scratchFolder } from '../../../test/run-cli.ts'
import { loadLandmarks } from '../cases/load-landmarks.ts'
import { readLandmarks } from './read-landmarks.ts'
import { writeLandmarks } from './write-landmarks.ts'

const read = (name, text, options) => readLandmarks(put(scratchFolder(), name, text), options)

test.for(['tag', 'csv'])('any pairs survive a round trip through .%s', async (extension) => {
  const path = join(scratchFolder(), `repères.${extension}`)
  const label = fc.constantFrom('AC', '12', 'a; 50% #1', 'côté, gauche')
  const property = fc.property(
    fc.array(fc.record({ label, mri: points, us: points }), { minLength: 1 }),
    async (pairs) => {
      await writeLandmarks(path, pairs, { description: 'two\nlines' })
      const loaded = (await loadLandmarks({ landmarks: path })).pairs
      expect(loaded.map(({ label }) => label)).toEqual(pairs.map(({ label }) => label))
      expectNear(...[loaded, pairs].map((list) => list.map(({ mri, us }) => [mri, us])))
    },
  )
  await fc.assert(property, { seed: 3, numRuns: 20 })
})

test.for([
  ['clean', 'label,mri_r,mri_a,mri_s,us_r,us_a,us_s\nAC,1.5,-2,3,4,5,6\n'],
  [
    'from a spreadsheet',
    '\ufeffPatient 7;;\r\n\r\nLabel;MRI_R;MRI_A;MRI_S;US_R;US_A;US_S\r\n;;;;;;\r\n"AC";1,5;−2;3;4;5;6\r\n',
  ],
  [
    'with tabs and units',
    'Name\tMRI R (mm)\tMRI A (mm)\tMRI S (mm)\tUS R [cm]\tUS A [cm]\tUS S [cm]\nAC\t1.5\t-2\t3\t0.4\t0.5\t0.6',
  ],
  ['with the ultrasound first, in LPS', 'us_l,us_p,us_s,mriL,mriP,mriS,label\n-4,-5,6,-1.5,2,3,AC'],
  ['with the space in its headings', 'label,x1_ras,y1_ras,z1_ras,x2_lps,y2_lps,z2_lps,note\nAC,1.5,-2,3,-4,-5,6,fine'],
])('a CSV %s gives the same pair', async ([, text]) => {
  expect(await read('a.csv', text)).toEqual({
    points: [[1.5, -2, 3]],
    points2: [[4, 5, 6]],
    labels: ['AC'],
    warnings: [],
  })
})

test.for(['x,y,z\n1,2,3', '1;2;3', 'AC,1,2,3'])('%j raises the question of RAS or LPS', async (text) => {
  const { question, message } = await read('a.csv', text).catch((error) => error)
  expect(question).toMatchObject({ field: 'landmarkSpace', choices: [{ value: 'ras' }, { value: 'lps' }] })
  expect(message).toContain('--landmark-space lps')
  expect((await read('a.csv', text, { landmarkSpace: 'lps' })).points).toEqual([[-1, -2, 3]])
})

test("Slicer's files are read in their own space, without their unplaced points", async () => {
  const fcsv = '# CoordinateSystem = LPS\n1,1,2,3,0,0,0,1,1,1,0,AC,,,2,0\n2,0,0,0,0,0,0,1,1,1,0,PC,,,0,0\n'
  const controlPoints = [
    { label: 'AC', position: [1, 2, 3] },
    { label: 'PC', position: '', positionStatus: 'undefined' },
  ]
  const wanted = { points: [[-1, -2, 3]], labels: ['AC'], warnings: [expect.stringMatching(/left out/)] }
  expect(await read('a.fcsv', fcsv, { landmarkSpace: 'ras' })).toMatchObject(wanted)
  expect(await read('a.mrk.json', JSON.stringify({ markups: [{ controlPoints }] }))).toMatchObject(wanted)
})

test.for([
  [/Line 2 has more cells/, 'r,a,s\n1,5,2,5,3,5'],
  [/Line 3, column 2 is empty/, 'r,a,s\n1,2,3\n1,,3'],
  [/Line 2, column 1 holds "0x10"/, 'r,a,s\n0x10,2,3'],
  [/missing or misnamed/, 'mri_r,mri_a,mri_s,us_r,us_a\n1,2,3,4,5'],
  [/unit/, 'x (px),y (px),z (px)\n1,2,3'],
  [/three columns/, 'i,j,k\n1,2,3'],
  [/UTF-8/, Buffer.from('r,a,s\n1,2,3', 'utf16le')],
  [/no landmarks/, 'r,a,s\n'],
])('a CSV is refused: %s', async ([cause, text]) => {
  await expect(read('a.csv', text)).rejects.toThrow(cause)
})

test("a spreadsheet's row of totals is no landmark", async () => {
  const wanted = { points: [[1, 2, 3]], warnings: [expect.stringContaining('Line 3')] }
  expect(await read('a.csv', 'label,r,a,s\nAC,1,2,3\nTotal,1,2,3')).toMatchObject(wanted)
})

test('the order of a pair can be stated, unless the file states it', async () => {
  const order = { landmarkOrder: 'us-mri' }
  expect((await read('a.tag', 'MNI Tag Point File\nVolumes = 2;\nPoints =\n1 2 3 4 5 6;', order)).points).toEqual([
    [4, 5, 6],
  ])
  expect((await read('a.csv', 'mri_r,mri_a,mri_s,us_r,us_a,us_s\n1,2,3,4,5,6', order)).points).toEqual([[1, 2, 3]])
})

test('two files pair up by label when they can, else by order', async () => {
  const folder = scratchFolder()
  const mriLandmarks = put(folder, 'mri.csv', 'label,r,a,s\nA,1,1,1\nB,2,2,2')
  const partners = async (rows) =>
    (await loadLandmarks({ mriLandmarks, usLandmarks: put(folder, 'us.csv', `label,r,a,s\n${rows}`) })).pairs.map(
      ({ us }) => us[0],
    )
  expect(await partners('B,4,4,4\nA,3,3,3')).toEqual([3, 4])
  expect(await partners('U1,4,4,4\nU2,3,3,3')).toEqual([4, 3])
  await expect(partners('A,3,3,3')).rejects.toThrow(/needs its partner/)
  await expect(loadLandmarks({ landmarks: mriLandmarks })).rejects.toThrow(/--us-landmarks/)
})
