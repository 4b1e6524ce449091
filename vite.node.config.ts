import { defineConfig } from 'vite'

// The command line and its workers. Pure-JavaScript helpers are bundled because loading them file by file slows every start.
export default defineConfig({
  build: {
    ssr: true,
    target: 'node20',
    outDir: 'out/node',
    license: { fileName: 'licences.md' },
    rolldownOptions: {
      input: {
        api: 'src/api/index.ts',
        cli: 'src/cli/main.ts',
        'compute-worker': 'src/engine/compute/worker.ts',
        'decoder-worker': 'src/engine/formats/isolation/decoder-worker.ts',
        engine: 'src/main/engine/index.ts',
      },
      output: {
        chunkFileNames: '[name]-[hash].js',
        banner: ({ name }) => (name === 'cli' ? '#!/usr/bin/env node' : ''),
      },
    },
  },
  ssr: {
    noExternal: [
      /^d3-/,
      'csv-stringify',
      'fft.js',
      'html-escaper',
      'internmap',
      'pngjs',
      'commander',
      'ml-matrix',
      'pure-rand',
      'simple-statistics',
      'zod',
    ],
  },
  logLevel: 'warn',
})
