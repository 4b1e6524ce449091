// onnxruntime-node's install script fails without the internet, so users never install it: its loader and this
// platform's binaries are copied into the package instead.
import { cpSync, existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { dirname, join } from 'node:path'

const require = createRequire(import.meta.url)
const source = dirname(require.resolve('onnxruntime-node/package.json'))
const { name, version, license } = require('onnxruntime-node/package.json')
const target = join(import.meta.dirname, '..', 'out', 'onnxruntime')
const binaries = join('bin', 'napi-v6', process.platform, process.arch)

const manifestPath = join(target, 'package.json')
const manifest = JSON.stringify({
  name,
  version,
  license,
  type: 'commonjs',
  os: [process.platform],
  cpu: [process.arch],
})

if (!existsSync(join(source, binaries))) {
  console.warn(`ONNX Runtime has no build for ${process.platform} ${process.arch}, so only matching will be available.`)
} else if (!existsSync(manifestPath) || readFileSync(manifestPath, 'utf8') !== manifest) {
  rmSync(target, { recursive: true, force: true })
  for (const part of ['dist', binaries]) cpSync(join(source, part), join(target, part), { recursive: true })
  writeFileSync(manifestPath, manifest)
}
