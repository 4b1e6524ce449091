// Remakes the README's picture of the assessed demo. After `npm run build`: `npm run screenshot`.
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { launchApp } from '../e2e/launch.ts'

const profile = mkdtempSync(join(tmpdir(), 'shiftscope-'))
const { electron, page } = await launchApp(profile, [], [1366, 768])
await page.getByRole('button', { name: 'Try the demo' }).click()
await page.getByRole('region', { name: 'Worst regions' }).waitFor()
await page.mouse.move(0, 400)
await page.screenshot({ path: join(import.meta.dirname, '..', 'docs', 'images', 'demo.png') })
await electron.close()
rmSync(profile, { recursive: true, force: true })
