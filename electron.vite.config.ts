import react from '@vitejs/plugin-react'
import { defineConfig } from 'electron-vite'

const license = { fileName: 'licences.md' }

// The engine process is built with the command line, in vite.node.config.ts, so that the two share their code.
export default defineConfig({
  main: { build: { externalizeDeps: false, license } },
  // A sandboxed preload script cannot be an ES module.
  preload: { build: { externalizeDeps: false, rolldownOptions: { output: { format: 'cjs' } } } },
  renderer: { plugins: [react()], build: { minify: true, chunkSizeWarningLimit: 2000, license } },
})
