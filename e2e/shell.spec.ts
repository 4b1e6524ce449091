import { expect, expectAccessible, test } from './fixtures.ts'

test('the window is sandboxed, offline, and lists its keys', async ({ launch }) => {
  const { page } = await launch()
  await expect(page.getByText('research software and not a medical device')).toBeVisible()
  await expectAccessible(page)

  expect(await page.evaluate(() => ['require', 'process'].filter((name) => name in window))).toEqual([])
  expect(
    await page.evaluate(() =>
      fetch(location.href).then(
        () => 'fetched',
        () => 'refused',
      ),
    ),
  ).toBe('refused')

  await page.keyboard.press('?')
  await expect(page.getByRole('dialog', { name: 'Keys and mouse' })).toContainText('Go to Review')
  await expectAccessible(page)
})
