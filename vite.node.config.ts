import { defineConfig } from 'vite'
import manifest from './package.json' with { type: 'json' }

/** Pure-JavaScript helpers, which would slow every start if they were loaded file by file. */
const BUNDLED = [
  'd3-array',
  'd3-random',
  'd3-scale-chromatic',
  'csv-stringify',
  'fft.js',
  'html-escaper',
  'pngjs',
  'commander',
  'ml-matrix',
  'pure-rand',
  'simple-statistics',
  'zod',
]

// The command line, the API, the window's engine and their workers.
export default defineConfig({
  build: {
    ssr: true,
    // The window's engine runs on Electron's own Node, which is 24 in Electron 41.
    target: 'node24',
    outDir: 'out/node',
    license: { fileName: 'licences.md' },
    rolldownOptions: {
      input: {
        api: 'src/api/index.ts',
        cli: 'src/cli/main.ts',
        'compute-worker': 'src/engine/compute/worker.ts',
        'decoder-worker': 'src/engine/formats/isolation/decoder-worker.ts',
        'lane-worker': 'src/engine/networks/lane-worker.ts',
        engine: 'src/main/engine/index.ts',
      },
      output: {
        chunkFileNames: '[name]-[hash].js',
        banner: ({ name }) => (name === 'cli' ? '#!/usr/bin/env node' : ''),
      },
    },
  },
  // Only `dependencies` are installed beside the build, so all else must be inside it.
  ssr: { noExternal: true, external: Object.keys(manifest.dependencies).filter((name) => !BUNDLED.includes(name)) },
  logLevel: 'warn',
})
