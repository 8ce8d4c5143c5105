import { existsSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { chromium } from 'playwright-core'
import { expect, onTestFinished, test } from 'vitest'
import { folderWith } from '../../../test/support/context.js'
import { measured, misses, recorded } from '../../../test/support/measurements.js'
import { standingOf } from '../../floors/standing.js'
import { buildReport } from '../build.js'
import { renderHtml } from './html.js'

const executablePath = (process.env.PATH ?? '')
  .split(delimiter)
  .flatMap((folder) => ['chromium', 'chromium-browser', 'google-chrome'].map((name) => join(folder, name)))
  .find(existsSync)

test('the page shows regressions first, marks floors, searches every miss, and asks the network for nothing', async ({
  skip,
}) => {
  if (!executablePath) skip('Chromium is not on PATH: apt-get install chromium')
  const hostile = '</li><script>document.title="owned"</script><img/src=x>'
  const measurement = measured({ lib: { of: 1000, missed: [...misses(199), hostile] } })
  Object.assign(measurement.findings[150], { line: 7, text: 'async def größe(self):' })
  const standing = standingOf(measurement, recorded(measured({ lib: { of: 1000, missed: misses(199) } })))
  const report = buildReport({ profile: 'fast', environment: {}, unmeasured: [], measured: [{ measurement, standing }] })
  const url = pathToFileURL(join(folderWith({ 'recall.html': renderHtml(report) }), 'recall.html')).href

  const browser = await chromium.launch({ executablePath })
  onTestFinished(() => browser.close())
  const page = await browser.newPage()
  const seen = []
  page.on('request', (request) => seen.push(request.url()))
  page.on('console', (message) => seen.push(message.text()))
  await page.goto(url)

  expect(await page.locator('h2').allTextContents()).toEqual(['Regressions', 'python: extraction'])
  expect(await page.locator('li:visible b').allTextContents()).toEqual([hostile])
  expect(await page.title()).toBe('Recall report (fast)')

  // 800 of 1,000 against the floor of 79 that 801 gave.
  const [bar, fill, mark] = await Promise.all(
    ['.bar', '.bar i', '.bar b'].map((selector) => page.locator(selector).first().boundingBox()),
  )
  expect(fill.width / bar.width).toBeCloseTo(0.8, 2)
  expect((mark.x + mark.width / 2 - bar.x) / bar.width).toBeCloseTo(0.79, 2)

  await page.getByRole('searchbox').fill('GRÖßE async')
  expect(await page.locator('li:visible').allTextContents()).toEqual(['a.py:7 m150 async def größe(self): '])
  expect(await page.locator('h2:visible').allTextContents()).toEqual(['python: extraction'])
  expect(await page.locator('output').textContent()).toBe('1 found')

  const brightness = async (colorScheme) => {
    await page.emulateMedia({ colorScheme })
    const colours = await page.evaluate(() => ['backgroundColor', 'color'].map((name) => getComputedStyle(document.body)[name]))
    return colours.map((colour) => (Number(/\d+/.exec(colour)[0]) > 128 ? 'light' : 'dark'))
  }
  expect([await brightness('light'), await brightness('dark')]).toEqual([
    ['light', 'dark'],
    ['dark', 'light'],
  ])
  expect(seen).toEqual([url])
})
