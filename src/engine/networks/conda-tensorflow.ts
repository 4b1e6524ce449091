import { existsSync } from 'node:fs'
import { mkdir, readdir, realpath } from 'node:fs/promises'
import { basename, dirname, join } from 'node:path'

export type RunProgram = (program: string, args: string[]) => Promise<string>

const CXX_LIBRARY = 'libstdc++.so.6'

/**
 * Node has loaded the system's C++ library before the addon asks for one, and conda-forge's code may need a newer one.
 * Asking for conda-forge's copy by its full name loads that too, with no LD_PRELOAD.
 */
async function linkOwnCxxLibrary(environment: string, run: RunProgram): Promise<void> {
  const libraries = join(environment, 'lib')
  const patchelf = join(environment, 'bin', 'patchelf')
  const fullName = basename(await realpath(join(libraries, CXX_LIBRARY)))
  for (const entry of await readdir(libraries, { withFileTypes: true })) {
    if (!entry.isFile() || !/\.so\.\d/.test(entry.name)) continue
    const library = join(libraries, entry.name)
    const needed = await run(patchelf, ['--print-needed', library])
    if (needed.includes(CXX_LIBRARY)) await run(patchelf, ['--replace-needed', CXX_LIBRARY, fullName, library])
  }
}

/** Builds the package's addon against conda-forge's TensorFlow, which runs on the CPU only. Needs micromamba and g++. */
export async function buildOnCondaForge(packageFolder: string, environment: string, run: RunProgram): Promise<void> {
  if (process.platform !== 'linux') throw new Error('This build is for Linux only.')
  const nodeHeaders = join(dirname(dirname(await realpath(process.execPath))), 'include', 'node')
  if (!existsSync(nodeHeaders)) throw new Error(`Node's headers are not in ${nodeHeaders}.`)

  // Copies, because the libraries are then changed, and links would change micromamba's cache with them.
  const create = ['create', '--yes', '--quiet', '--always-copy', '--prefix', environment]
  await run('micromamba', [...create, '--channel', 'conda-forge', 'libtensorflow=2.19.1=cpu*', 'patchelf'])
  await linkOwnCxxLibrary(environment, run)

  const [binding, addons] = [join(packageFolder, 'binding'), join(packageFolder, 'lib', 'napi-v8')]
  const [libraries, headers] = [join(environment, 'lib'), join(environment, 'include')]
  await mkdir(addons, { recursive: true })
  await run('g++', [
    ...'-O2 -std=c++17 -shared -fPIC -DNAPI_VERSION=8 -DNODE_GYP_MODULE_NAME=tfjs_binding'.split(' '),
    ...[nodeHeaders, headers, join(headers, 'third_party')].map((folder) => `-I${folder}`),
    ...(await readdir(binding)).filter((name) => name.endsWith('.cc')).map((name) => join(binding, name)),
    `-L${libraries}`,
    `-Wl,-rpath,${libraries}`,
    '-ltensorflow',
    '-ltensorflow_framework',
    `-o${join(addons, 'tfjs_binding.node')}`,
  ])
}
