// onnxruntime-node's install script downloads CUDA libraries that Shiftscope does not use, and fails without the
// internet. So it is never installed: its loader and this platform's binaries are taken from its tarball instead.
import { existsSync, mkdirSync, mkdtempDisposableSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { extractSync } from 'tar'
import { MANIFEST, npmOutput, ROOT } from './run.mjs'

const NAME = 'onnxruntime-node'
const VERSION = MANIFEST.dependencies['onnxruntime-common']
/** From `npm view onnxruntime-node@VERSION dist.integrity`. */
const INTEGRITY = 'sha512-ijnSghbDHVWaQ2nDPmVccPlCHI8kH1Mx1aJ4a/qzRP16bBcVs4E3EqZQKZCkhWnbqN1tuQWxagimFtDpbPYYQw=='
const TARGET = join(ROOT, 'out', 'onnxruntime')
const BINARIES = `bin/napi-v6/${process.platform}/${process.arch}`

function unpack(work) {
  const flags = ['--json', '--prefer-offline', '--no-dry-run', '--pack-destination=.']
  const [{ filename, integrity }] = Object.values(JSON.parse(npmOutput(work, 'pack', `${NAME}@${VERSION}`, ...flags)))
  if (integrity !== INTEGRITY)
    throw new Error(`${NAME} ${VERSION} has the hash ${integrity}, which is not the one in ${import.meta.filename}.`)
  rmSync(TARGET, { recursive: true, force: true })
  mkdirSync(TARGET, { recursive: true })
  // A filter, since naming a folder that the archive lacks would be an error.
  const filter = (path) => ['dist', BINARIES].some((folder) => path.startsWith(`package/${folder}/`))
  extractSync({ file: join(work, filename), cwd: TARGET, strip: 1, filter })
  // The tarball has no licence file. Its sources name the MIT licence and this holder.
  const mit = readFileSync(join(ROOT, 'LICENSE'), 'utf8')
  const notices = `The notices of the libraries built into it: https://github.com/microsoft/onnxruntime/blob/v${VERSION}/ThirdPartyNotices.txt\n`
  writeFileSync(
    join(TARGET, 'LICENSE'),
    `${mit.replace(/^Copyright .*/m, 'Copyright (c) Microsoft Corporation')}\n${notices}`,
  )
  if (!existsSync(join(TARGET, BINARIES)))
    console.warn(`ONNX Runtime has no build for ${process.platform} ${process.arch}, so FocalErrorNet cannot run.`)
}

const manifestPath = join(TARGET, 'package.json')
const manifest = JSON.stringify({
  name: NAME,
  version: VERSION,
  license: 'MIT',
  type: 'commonjs',
  os: [process.platform],
  cpu: [process.arch],
})

if (!existsSync(manifestPath) || readFileSync(manifestPath, 'utf8') !== manifest) {
  using work = mkdtempDisposableSync(join(tmpdir(), 'shiftscope-'))
  unpack(work.path)
  writeFileSync(manifestPath, manifest)
}
