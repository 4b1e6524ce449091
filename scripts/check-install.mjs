// `npm run check:install [-- tarball|git]`: installs the last commit into empty projects, as users would, and uses it.
import assert from 'node:assert/strict'
import { existsSync, mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join, resolve } from 'node:path'
import { pathToFileURL } from 'node:url'
import { fail, npmOutput, outputOf, ROOT, run } from './run.mjs'

const DATA = resolve(process.env.SHIFTSCOPE_TEST_DATA ?? join(ROOT, '..', 'shared', 'data'))
const REAL_CASE = {
  mri: join(DATA, 'resect', 'Case2', 'MRI', 'Case2-T1.nii.gz'),
  us: join(DATA, 'resect', 'Case2', 'US', 'Case2-US-before.nii.gz'),
}

const ISOLATED = [join('minc', 'minc2_deflate.mnc'), join('dicom', 'jpeg_lossless')]

// A user's npm inherits none of this run's settings, and finds none of this checkout's tools.
for (const name of Object.keys(process.env))
  if (/^npm_(?!config_(registry|userconfig|cache|.*proxy)$)/i.test(name)) delete process.env[name]
process.env.PATH = process.env.PATH.replaceAll(join(ROOT, 'node_modules', '.bin'), '')

const SOURCES = {
  tarball(work) {
    const clone = join(work, 'clone')
    run('git', ['clone', '--quiet', ROOT, clone])
    npmOutput(clone, 'pack', '--silent', '--pack-destination=..')
    return join(
      '..',
      readdirSync(work).find((name) => name.endsWith('.tgz')),
    )
  },
  git: () =>
    `git+${pathToFileURL(ROOT).href.replace(/\/$/, '')}#${outputOf('git', ['rev-parse', 'HEAD'], { cwd: ROOT }).trim()}`,
}

function checkCommandLine(project) {
  const shiftscope = (...args) => JSON.parse(npmOutput(project, 'exec', '--no', '--', 'shiftscope', ...args, '--json'))
  const isReal = existsSync(REAL_CASE.mri)
  const files = isReal ? REAL_CASE : shiftscope('demo', '--no-assess').files
  for (const estimator of ['matching', 'focal-error-net']) {
    const answer = shiftscope(
      'assess',
      '--mri',
      files.mri,
      '--us',
      files.us,
      '--out',
      estimator,
      '--estimator',
      estimator,
    )
    assert.ok(answer.patches.some(({ errorMm }) => errorMm > 0))
    assert.ok(existsSync(join(project, estimator, 'report.html')))
    if (estimator === 'matching') assert.equal(answer.verdict, 'exceeds')
    console.log(`  ${estimator} on ${isReal ? 'RESECT case 2' : 'the demo (there is no test data)'}: ${answer.verdict}`)
  }
  // These two are decoded in a worker, by libraries that are not bundled.
  for (const path of ISOLATED.map((name) => join(DATA, 'formats', name)).filter(existsSync))
    assert.equal(shiftscope('inspect', path).kind, 'volume')
  return files
}

function checkApi(project, { mri, us }) {
  writeFileSync(
    join(project, 'script.mts'),
    `import { assess, type AssessmentJson } from 'shiftscope'
const answer: AssessmentJson = await assess(${JSON.stringify({ mri, us })}, { out: 'api' })
// @ts-expect-error: the declarations are not \`any\`
answer.verdict satisfies number
console.log(answer.verdict)
`,
  )
  const tsc = join(ROOT, 'node_modules', 'typescript', 'bin', 'tsc')
  run(process.execPath, [tsc, '--strict', '--module', 'nodenext', '--target', 'es2023', 'script.mts'], { cwd: project })
  assert.equal(outputOf(process.execPath, ['script.mjs'], { cwd: project })?.trim(), 'exceeds')
  console.log('  a typed script compiles and runs')
}

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(SOURCES)
if (!names.every((name) => name in SOURCES)) fail(`Choose from: ${Object.keys(SOURCES).join(', ')}`)
const work = mkdtempSync(join(tmpdir(), 'shiftscope-'))
try {
  for (const name of names) {
    console.log(`From ${name}:`)
    const project = join(work, `project from ${name}`)
    mkdirSync(project)
    writeFileSync(join(project, 'package.json'), '{ "private": true }\n')
    console.log(`  ${npmOutput(project, 'install', SOURCES[name](work)).trim()}`)
    checkApi(project, checkCommandLine(project))
  }
} finally {
  rmSync(work, { recursive: true, force: true })
}
