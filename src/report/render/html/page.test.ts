import { existsSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { chromium } from 'playwright-core'
import { afterAll, expect, onTestFinished, test } from 'vitest'
import { folderWith } from '../../../../test/support/context.js'
import { measured, misses, recorded } from '../../../../test/support/measurements.js'
import { newBreakdown } from '../../../tracks/resolution/breakdown.js'
import { judgeAgainstFloors } from '../../../verdict/against-floors.js'
import { buildReport } from '../../build.js'
import { reportFiles } from '../../files.js'

const executablePath = (process.env.PATH ?? '')
  .split(delimiter)
  .flatMap((folder) => ['chromium', 'chromium-browser', 'google-chrome'].map((name) => join(folder, name)))
  .find(existsSync)

let launching: ReturnType<typeof chromium.launch>
afterAll(async () => (await launching)?.close())

const reportOf = (measurement, stored) =>
  buildReport({
    profile: 'fast',
    environment: {},
    unmeasured: [],
    measured: [{ measurement, judgement: stored && judgeAgainstFloors(measurement, stored) }],
  })

const filesOf = (report, options) => Object.fromEntries(reportFiles('.', report, { misses: 60, ...options }))

async function open(skip, report) {
  if (!executablePath) skip('Chromium is not on PATH: apt-get install chromium')
  launching ??= chromium.launch({ executablePath })
  const page = await (await launching).newPage()
  onTestFinished(() => page.close())
  const url = pathToFileURL(join(folderWith(filesOf(report)), 'recall.html')).href
  const seen = []
  page.on('request', (request) => seen.push(request.url()))
  page.on('console', (message) => seen.push(message.text()))
  page.on('pageerror', (error) => seen.push(error.message))
  await page.goto(url)
  const texts = (selector) => page.locator(`${selector}:visible`).allTextContents()
  // A link changes the view on the next turn of the page's event loop.
  const shown = (selector) => expect.poll(() => texts(selector), { timeout: 30_000 })
  return { page, url, seen, texts, shown }
}

const HOSTILE = '</script><script>document.title="owned"</script><img/src=x>'
const SHOP = ['class Shop:', '    async def größe(self):', `        return '${HOSTILE}'`, '    def _hide(self): pass']

function shop() {
  const measurement = measured({ lib: { of: 10, missed: ['größe', '_hide', 'b.py far'] } })
  const [size, hide, far] = measurement.findings
  Object.assign(size, { line: 2, text: SHOP[1].trim(), tags: ['async'] })
  Object.assign(hide, { line: 4, text: SHOP[3].trim() })
  Object.assign(far, { line: 1, text: 'async def far(): pass', tags: ['async'] })
  const place = { source: 'lib', file: 'a.py', text: SHOP[2].trim() }
  measurement.findings.push({ metric: 'precision.method', what: 'invented method', name: HOSTILE, line: 3, ...place })
  measurement.metrics['precision.method'] = { count: 7, of: 8 }
  measurement.causes = [{ metric: 'recall.method', type: 'syntax', subject: 'async', missed: 2, of: 2, gain: 2 }]
  measurement.roots = { lib: folderWith({ 'a.py': `\uFEFF${SHOP.join('\r\n')}`, 'b.py': 'async def far(): pass' }) }
  return measurement
}

test('from the overview to a suite, a file and each marked line, with no network and no text taken for markup', async ({
  skip,
}) => {
  const stored = recorded(measured({ lib: { of: 10, missed: ['größe', 'b.py far'] } }))
  const { page, url, seen, texts, shown } = await open(skip, reportOf(shop(), stored))
  expect(await texts('h2')).toEqual(['Overview', 'Regressions', 'What to mend'])
  expect(await texts('li b')).toContain('_hide')

  await page.getByRole('link', { name: 'python', exact: true }).click()
  await shown('h2').toEqual(['python: extraction'])
  // 7 of 10, against the floor of 79 that 8 gave.
  const box = (selector) => page.locator(`td.bad ${selector}:visible`).first().boundingBox()
  const [bar, fill, mark] = await Promise.all(['.bar', '.bar i', '.bar b'].map(box))
  expect(fill.width / bar.width).toBeCloseTo(0.7, 1)
  expect((mark.x + mark.width / 2 - bar.x) / bar.width).toBeCloseTo(0.79, 2)

  await page.locator('li.file a', { hasText: 'a.py' }).click()
  await shown('.line code').toEqual(SHOP)
  expect(await texts('.marked.miss b')).toEqual(['größe', '_hide'])
  expect(await texts('.marked.invention b')).toEqual([HOSTILE])
  for (const name of [HOSTILE, '_hide', 'far']) {
    await page.keyboard.press('n')
    await shown('.current b').toEqual([name])
  }
  expect(await page.title()).toBe('Recall report (fast)')
  expect(seen).toEqual([url])
})

test('a trait leads to its misses, and counts follow a search', async ({ skip }) => {
  const { page, texts, shown } = await open(skip, reportOf(shop()))
  await page.getByRole('link', { name: 'async' }).click()
  await shown('li b').toEqual(['größe', 'far'])
  await page.getByRole('searchbox').fill('GRÖßE self')
  expect(await texts('li b')).toEqual(['größe'])
  expect(await texts('h3')).toEqual(['1 finding', '1 file with findings'])
})

test('50,000 findings are drawn a page at a time, and the heading says so', async ({ skip }) => {
  const { page, texts } = await open(skip, reportOf(measured({ lib: { of: 60_000, missed: misses(50_000) } })))
  await page.getByRole('searchbox').fill('m')
  expect((await texts('h3'))[0]).toBe('50,000 findings (the first 100 of 50,000 rows)')
  expect(await page.locator('li').count()).toBe(101)
  await page.getByRole('searchbox').fill('m4999')
  expect((await texts('h3'))[0]).toBe('11 findings')
})

test('it follows the colour scheme, fits 390 px, and clips no column of a wide table at 1,300 px', async ({ skip }) => {
  const measurement = shop()
  for (const kind of ['class', 'interface', 'type', 'enum', 'module', 'function']) {
    measurement.metrics[`recall.${kind}`] = { count: 123_456, of: 234_567 }
  }
  measurement.metrics.files = { count: 12_000, of: 12_000 }
  const { page, url, shown } = await open(skip, reportOf(measurement))
  const overflow = (selector) =>
    page.$$eval(selector, (all) => Math.max(...all.map((each) => each.scrollWidth - each.clientWidth)))
  await page.goto(`${url}#suite=python`)
  await shown('h2').toEqual(['python: extraction'])
  await page.setViewportSize({ width: 1300, height: 800 })
  expect(await overflow('.table')).toBe(0)
  await page.setViewportSize({ width: 390, height: 800 })
  expect(await overflow('html')).toBe(0)
  await page.goto(`${url}#suite=python&source=lib&file=a.py`)
  await shown('.line code').toEqual(SHOP)
  expect(await overflow('html')).toBe(0)

  const brightness = async (colorScheme) => {
    await page.emulateMedia({ colorScheme })
    const colours = await page.evaluate(() => ['backgroundColor', 'color'].map((name) => getComputedStyle(document.body)[name]))
    return colours.map((colour) => (Number(/\d+/.exec(colour)[0]) > 128 ? 'light' : 'dark'))
  }
  expect(await brightness('light')).toEqual(['light', 'dark'])
  expect(await brightness('dark')).toEqual(['dark', 'light'])
})

test('without embedSource no report has a line of the corpus, and none ever has its folder', () => {
  const measurement = shop()
  const report = reportOf(measurement, recorded(measured({ lib: { of: 10, missed: [] } })))
  expect(Object.values(filesOf(report, { embedSource: false })).join()).not.toMatch(/class Shop|def |return '/)
  const all = Object.values(filesOf(report)).join()
  expect(all).toContain('class Shop:')
  expect(all).not.toContain(measurement.roots.lib)
})

test("nor has it those of resolution's sample disagreements", () => {
  const breakdown = newBreakdown(0.9)
  breakdown.sample('tie', () => ['main.py:9', 'run at a.py:1', 'run at b.py:1', 'job.run(secret)'])
  const report = reportOf({ ...shop(), tables: breakdown.tables({ comparable: 1, candidates: 1 }) })
  expect(filesOf(report)['recall.json']).toContain('secret')
  const files = filesOf(report, { embedSource: false })
  expect(files['recall.json']).toContain('run at b.py:1')
  expect(Object.values(files).join()).not.toContain('secret')
})

test('a file that changed since the run, or that only the tool names, is not embedded', () => {
  const measurement = shop()
  measurement.findings.push({ metric: 'precision.method', what: 'invented', source: 'lib', file: '.env', name: 'x', line: 1 })
  measurement.roots = { lib: folderWith({ 'a.py': 'edited = 1', '.env': 'secret=1' }) }
  expect(filesOf(reportOf(measurement))['recall.html']).not.toMatch(/edited|secret/)
})
