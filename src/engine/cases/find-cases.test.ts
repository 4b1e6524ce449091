import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs'
import { dirname, join, relative } from 'node:path'
import { describe, expect, test } from 'vitest'
import { scratchFolder } from '../../../test/run-cli.ts'
import { findCases } from './find-cases.ts'

function folderWith(...files: string[]) {
  const root = scratchFolder()
  for (const file of files) {
    mkdirSync(dirname(join(root, file)), { recursive: true })
    writeFileSync(join(root, file), '')
  }
  return root
}

/** Each case on one line, with paths relative to `root`. */
async function describeCases(root: string, ...below: string[]) {
  const { cases, skipped } = await findCases(join(root, ...below))
  const short = (path: string | null) => path && relative(root, path).replaceAll('\\', '/')
  return [
    ...cases.map(({ id, patient, mris, sweeps }) =>
      [
        `${id} of ${patient}`,
        ...mris.map(({ contrast, path }) => `${contrast} ${short(path)}`),
        ...sweeps.map(({ stage, path, landmarks, registrations }) =>
          [stage, short(path), short(landmarks) ?? '-', ...registrations.map((r) => `${r.name}=${short(r.path)}`)].join(
            ' ',
          ),
        ),
      ].join(' | '),
    ),
    ...skipped.map(({ id, reason }) => `skipped ${id}: ${reason}`),
  ]
}

const resect = (folder: string, n: number, extension: string) =>
  [`MRI/Case${n}-T1${extension}`, `MRI/Case${n}-FLAIR${extension}`, `US/Case${n}-US-before${extension}`]
    .concat(`Landmarks/Case${n}-MRI-beforeUS.tag`)
    .map((file) => `${folder}/Case${n}/${file}`)

describe('public data sets', () => {
  test('RESECT is found from a parent, its root or one case, and NIfTI beats MINC', async () => {
    const root = folderWith(
      ...[2, 10].flatMap((n) => [...resect('R/MINC', n, '.mnc'), ...resect('R/NIFTI', n, '.nii.gz')]),
    )
    for (const below of ['', 'R']) {
      const { cases, skipped } = await findCases(join(root, below))
      expect(cases.map(({ id, mris }) => [id, mris[0].path])).toEqual(
        [2, 10].map((n) => [`Case${n}`, join(root, `R/NIFTI/Case${n}/MRI/Case${n}-FLAIR.nii.gz`)]),
      )
      expect(skipped.map(({ reason }) => reason)).toEqual(Array(2).fill(expect.stringMatching(/second copy/)))
    }
    expect(await describeCases(join(root, 'R/MINC/Case2'))).toEqual([
      'Case2 of Case2 | FLAIR MRI/Case2-FLAIR.mnc | T1 MRI/Case2-T1.mnc | before US/Case2-US-before.mnc Landmarks/Case2-MRI-beforeUS.tag',
    ])
  })

  test('what is missing is a note or a reason', async () => {
    const root = folderWith(
      ...['MRI/Case11-T1.nii', 'US/Case11-US-after.nii', 'US/Case11-US-before.nii', 'US/._Case11-US-during.nii'].map(
        (f) => `Case11/${f}`,
      ),
      'Case11/Landmarks/Case11-MRI-afterUS.tag',
      'Case3/US/Case3-US-before.nii',
    )
    expect(await describeCases(root)).toEqual([
      'Case11 of Case11 | T1 Case11/MRI/Case11-T1.nii | before Case11/US/Case11-US-before.nii - | after Case11/US/Case11-US-after.nii Case11/Landmarks/Case11-MRI-afterUS.tag',
      'skipped Case3: It has no MRI.',
    ])
    expect((await findCases(root)).cases[0].notes[0]).toMatch(/no FLAIR, so the T1/)
  })

  test('EASY-RESECT finds its landmarks even from one case', async () => {
    const images = ['FLAIR', 'US-before'].map((image) => `NIFTI/Case1/Case1-${image}-resize.nii`)
    const root = folderWith(...images, 'landmarks/Coordinates/Case1-MRI-beforeUS.tag')
    const expected = [
      `Case1 of Case1 | FLAIR ${images[0]} | before ${images[1]} landmarks/Coordinates/Case1-MRI-beforeUS.tag`,
    ]
    expect(await describeCases(root)).toEqual(expected)
    expect(await describeCases(root, 'NIFTI/Case1')).toEqual(expected)
  })

  test("the demo's case is found, and is not taken for a patient of RESECT", async () => {
    const real = resect('.', 1, '.nii.gz')
    const { cases } = await findCases(folderWith(...real, ...real.map((file) => file.replaceAll('Case', 'Synthetic'))))
    expect(cases).toMatchObject([
      { patient: 'Case1', collection: 'RESECT' },
      {
        patient: 'Synthetic1',
        collection: 'synthetic',
        sweeps: [{ landmarks: expect.stringMatching(/Synthetic1-MRI/) }],
      },
    ])
  })

  test('BITE and ReMIND2Reg', async () => {
    const root = folderWith(
      ...['01_mr_tal.mnc', '01a_us_tal.mnc', '01_all.tag'].map((file) => `group2/01/${file}`),
      ...['3D/MR.mnc', '3D/US3DT.mnc', 'Tags.tag'].map((file) => `group4/01/${file}`),
      ...['0000', '0002'].map((channel) => `imagesTr/ReMIND2Reg_0098_${channel}.nii.gz`),
    )
    expect(await describeCases(root)).toEqual([
      'BITE2-01 of BITE-01 | T1 group2/01/01_mr_tal.mnc | before group2/01/01a_us_tal.mnc group2/01/01_all.tag',
      'BITE4-01 of BITE-01 | T1 group4/01/3D/MR.mnc | before group4/01/3D/US3DT.mnc group4/01/Tags.tag',
      'ReMIND2Reg_0098 of ReMIND2Reg_0098 | T2 imagesTr/ReMIND2Reg_0098_0002.nii.gz | after imagesTr/ReMIND2Reg_0098_0000.nii.gz -',
    ])
  })

  test('linked folders are followed, and a loop ends', async () => {
    const [root, elsewhere] = [folderWith(), folderWith(...resect('.', 1, '.nii'))]
    symlinkSync(elsewhere, join(root, 'data'), 'junction')
    symlinkSync(root, join(root, 'loop'), 'junction')
    expect(await findCases(root)).toMatchObject({ cases: [{ id: 'Case1' }], skipped: [] })
  })

  test('a folder without cases says what is expected', async () => {
    await expect(findCases(folderWith('notes.txt'))).rejects.toThrow(/holds no cases.*RESECT/)
    await expect(findCases('no-such-folder')).rejects.toThrow(/does not exist/)
  })
})

describe('manifests', () => {
  function withManifest(text: string) {
    const root = folderWith('a/m.nii', 'a/t1.nii', 'a/u.nii', 'a/u2.nii', 'a/l.tag', 'a/x.tfm', 'a/y.tfm')
    writeFileSync(join(root, 'manifest.csv'), text)
    return root
  }

  test.each([
    'id,patient,mri,us,landmarks\n007,Zoë,a/m.nii,a/u.nii,a/l.tag',
    '\ufeffCase ID;Patient;MRI;Ultrasound;Landmarks;;\r\n;;;;;;\r\n007; Zoë ;a\\m.nii;"a\\u.nii";a\\l.tag;;\r\n',
    'Our cases, spring\n\nus\tmri\tid\tpatient\tlandmarks\na/u.nii\ta/m.nii\t007\tZoë\ta/l.tag\n',
    'sep=;\nid;patient;mri;us;landmarks\n007;Zoë;a/m.nii;a/u.nii;a/l.tag',
  ])('reads as spreadsheets save it: %j', async (text) => {
    expect(await describeCases(withManifest(text))).toEqual(['007 of Zoë | null a/m.nii | before a/u.nii a/l.tag'])
  })

  test('rows of one case add sweeps, and columns add registrations', async () => {
    const root = withManifest(
      'id,t1,flair,us,stage,transform:Deeds,transform,method\nA,a/t1.nii,a/m.nii,a/u2.nii,After,,,\n' +
        'A,,,a/u.nii,pre,a/x.tfm,,\nA,,,a/u.nii,,,a/y.tfm,Ours\n',
    )
    expect(await describeCases(root, 'manifest.csv')).toEqual([
      'A of A | FLAIR a/m.nii | T1 a/t1.nii | before a/u.nii - Deeds=a/x.tfm Ours=a/y.tfm | after a/u2.nii -',
    ])
  })

  test('a patient is one patient however the name is typed', async () => {
    const rows = ['Zoë 1', 'zoë1', 'Zoë 1'.normalize('NFD'), 'Zoë 2'].map((name, n) => `${n},${name},a/m.nii,a/u.nii`)
    const { cases } = await findCases(withManifest(['id,patient,mri,us', ...rows].join('\n')))
    expect(cases.map(({ patient }) => patient)).toEqual(['Zoë 1', 'Zoë 1', 'Zoë 1', 'Zoë 2'])
  })

  test('a bad row skips only its case, and names its line', async () => {
    const rows = [
      'A,P,a/m.nii,a/u.nii,',
      'B,P,gone.nii,a/u.nii,',
      'C,P,a/m.nii,a/u.nii,late',
      'D,P,a/m.nii,a/u.nii,',
      'D,Q,,,',
    ]
    const { cases, skipped } = await findCases(withManifest(['id,patient,mri,us,stage', ...rows].join('\n')))
    expect(cases.map(({ id }) => id)).toEqual(['A'])
    expect(skipped.map(({ reason }) => reason)).toEqual(
      [/Line 3.*gone.nii was not found/, /Line 4.*"late" is no stage/, /Line 6.*patient is Q/].map((r) =>
        expect.stringMatching(r),
      ),
    )
  })

  test.each([
    ['name,age\nA,3', /no header row/],
    ['id,mri,us,MRI\nA,a,b,c', /"MRI" twice/],
    ['id,mri,us\nA,a/m,1.nii,a/u.nii', /Line 2 has more cells/],
  ])('refuses %j', async (text, message) => {
    await expect(findCases(withManifest(text))).rejects.toThrow(message)
  })
})
