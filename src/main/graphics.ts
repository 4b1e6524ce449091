import { existsSync } from 'node:fs'
import { app } from 'electron'

const LINUX_GPU_DEVICES = ['/dev/dri/renderD128', '/dev/nvidia0']

/** Chromium refuses WebGL where there is no GPU, as on virtual machines and remote desktops. */
export function enableWebGl(): void {
  // A reset of the GPU would otherwise bar the page from WebGL until a restart.
  app.disableDomainBlockingFor3DAPIs()
  const { commandLine } = app
  commandLine.appendSwitch('enable-unsafe-swiftshader')
  if (process.platform !== 'linux' || LINUX_GPU_DEVICES.some(existsSync)) return
  // Mesa's llvmpipe slices faster than SwiftShader, but the rest of the page is quicker without it.
  commandLine.appendSwitch('use-angle', 'gl')
  commandLine.appendSwitch('ignore-gpu-blocklist')
  commandLine.appendSwitch('disable-gpu-compositing')
  commandLine.appendSwitch('disable-gpu-rasterization')
  commandLine.appendSwitch('disable-accelerated-2d-canvas')
}
