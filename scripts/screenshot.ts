// Remakes the README's picture of the assessed demo. After `npm run build`: `npm run screenshot`.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { PNG } from 'pngjs'
import { launchApp } from '../e2e/launch.ts'

const profile = mkdtempSync(join(tmpdir(), 'shiftscope-'))
const { electron, page } = await launchApp(profile, [], [1366, 768])
await page.getByRole('button', { name: 'Try the demo' }).click()
await page.getByRole('region', { name: 'Worst regions' }).waitFor()
await page.mouse.move(0, 400)
const picture = PNG.sync.read(await page.screenshot())
// The two lowest bits cannot be seen, and take much of the file.
picture.data.forEach((value, at) => (picture.data[at] = value | 3))
writeFileSync(
  join(import.meta.dirname, '..', 'docs', 'images', 'demo.png'),
  PNG.sync.write(picture, { colorType: 2, deflateStrategy: 0 }),
)
await electron.close()
rmSync(profile, { recursive: true, force: true })
