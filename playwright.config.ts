import { defineConfig } from '@playwright/test'

// Each test starts the real app, which takes every core when WebGL runs in software.
export default defineConfig({
  testDir: 'e2e',
  workers: 1,
  timeout: 300_000,
  expect: { timeout: 90_000 },
  forbidOnly: true,
  reporter: 'list',
})
