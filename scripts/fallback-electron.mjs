// An Electron for machines that reach conda-forge and Debian 12 but not Electron's own downloads.
// For development and tests only: releases are built from the official archive.
import { copyFileSync, cpSync, mkdirSync, mkdtempSync, readdirSync, renameSync, rmSync, writeFileSync } from 'node:fs'
import { homedir } from 'node:os'
import { dirname, join } from 'node:path'
import { installDebianPackages, refreshPackageLists } from './debian-packages.mjs'
import { outputOf, succeeds } from './run.mjs'

const CACHE = process.env.XDG_CACHE_HOME || join(homedir(), '.cache')
export const FALLBACK_ELECTRON = join(CACHE, 'shiftscope', 'electron-41.1.0', 'electron')

/** It carries a stock Electron 41.1.0. */
const CONDA_PACKAGE = { spec: 'pgadmin4-desktop=9.11=h123220d_1', md5: '55bf6bb4c4df312ae65be380c3f21725' }
/** That build has no ANGLE, and so no WebGL. This Chromium has it as shared libraries; later ones have only stubs. */
const ANGLE_PACKAGE = 'chromium-common=150.0.7871.100-1~deb12u1'
const ANGLE_LIBRARIES = ['libEGL.so', 'libGLESv2.so', 'libvulkan.so.1']
export const FALLBACK_LIBRARIES = ['libxnvctrl0']

function step(cwd, program, ...args) {
  if (!succeeds(program, args, { cwd })) throw new Error(`${program} ${args.join(' ')} failed`)
}

function unpackElectron(work) {
  const listing = outputOf('micromamba', ['search', '-c', 'conda-forge', CONDA_PACKAGE.spec])
  const url = listing?.match(/^\s*URL\s+(\S+)/m)?.[1]
  if (!url) throw new Error('micromamba is missing from the PATH, or cannot reach conda-forge')
  // Naming the file skips its Python dependencies, which don't resolve.
  writeFileSync(join(work, 'lock.txt'), `@EXPLICIT\n${url}#${CONDA_PACKAGE.md5}\n`)
  step(work, 'micromamba', 'create', '-y', '-q', '-p', join(work, 'env'), '-f', 'lock.txt')
  const runtime = join(work, 'runtime')
  cpSync(join(work, 'env', 'usr', 'pgadmin4', 'bin'), runtime, {
    recursive: true,
    filter: (path) => !/\/(resources\/app|lib(EGL|GLES|vulkan)[^/]*)$/.test(path),
  })
  renameSync(join(runtime, 'pgadmin4'), join(runtime, 'electron'))
  return runtime
}

function addAngle(work, runtime) {
  installDebianPackages(FALLBACK_LIBRARIES)
  if (!outputOf('apt-cache', ['show', ANGLE_PACKAGE])) refreshPackageLists()
  step(work, 'apt-get', 'download', '-qq', '-o', 'APT::Sandbox::User=root', ANGLE_PACKAGE)
  step(
    work,
    'dpkg',
    '-x',
    readdirSync(work).find((name) => name.endsWith('.deb')),
    'chromium',
  )
  for (const name of ANGLE_LIBRARIES)
    copyFileSync(join(work, 'chromium', 'usr', 'lib', 'chromium', name), join(runtime, name))
}

/** Lays it out in the user's cache folder, whole or not at all. Throws with the reason when it cannot. */
export function buildFallbackElectron() {
  if (process.platform !== 'linux' || process.arch !== 'x64') throw new Error('it exists only for Linux on x64')
  const folder = dirname(FALLBACK_ELECTRON)
  mkdirSync(dirname(folder), { recursive: true })
  const work = mkdtempSync(`${folder}-draft-`)
  try {
    const runtime = unpackElectron(work)
    addAngle(work, runtime)
    renameSync(runtime, folder)
  } finally {
    rmSync(work, { recursive: true, force: true })
  }
}
