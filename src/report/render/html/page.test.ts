import { expect, test } from 'vitest'
import { folderWith } from '../../../../test/support/context.js'
import { measured, misses, recorded } from '../../../../test/support/measurements.js'
import { browserPages, filesOf, reportOf, reportOfAll } from '../../../../test/support/page.js'
import { followLinks } from '../../../../test/support/page-links.mjs'
import { judgeAgainstFloors } from '../../../gate/verdict/against-floors.js'
import { judgeAgainstPrevious } from '../../../gate/verdict/against-previous.js'

const open = browserPages()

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

test('findings are drawn a page at a time, and a figure counts those that the report does not keep', async ({ skip }) => {
  const { page, texts, shown } = await open(skip, reportOf(measured({ lib: { of: 60_000, missed: misses(50_020) } })))
  await page.getByRole('link', { name: 'python', exact: true }).click()
  await page.getByRole('link', { name: '16.6%' }).click()
  await shown('h3').toContain('50,020 findings, of which the report keeps 50,000 (the first 100 of 50,000 rows)')
  expect(await page.locator('li').count()).toBe(101)
  await page.getByRole('searchbox').fill('m4999')
  expect((await texts('h3'))[0]).toBe('11 findings, and maybe more among the 20 that the report does not keep')
})

test('every link opens as many findings as it says: with broken floors, regressions, sources and a release', async ({ skip }) => {
  const sources = (...more) => ({ lib: { of: 10, missed: ['a', 'b', ...more] }, app: { of: 20, missed: ['c'] } })
  const [mine, theirs] = ['mine', 'theirs'].map((population) => measured(sources('b', 'b.py d'), { population }))
  const place = { source: 'lib', file: 'a.py', name: 'e' }
  mine.findings.push({ metric: 'owner.method', what: 'unowned method', count: 4, ...place })
  Object.assign(mine.metrics, { 'owner.method': { count: 21, of: 25 }, 'another-view': { count: 1, of: 3 } })
  const stored = recorded(...['mine', 'theirs'].map((population) => measured(sources(), { population })))
  const previous = measured(sources(), { suite: 'release', arm: 'previous' })
  const next = measured(sources('f'), { suite: 'release', arm: 'next' })
  const report = reportOfAll([
    ...[mine, theirs].map((measurement) => ({ measurement, judgement: judgeAgainstFloors(measurement, stored) })),
    { measurement: previous },
    { measurement: next, judgement: judgeAgainstPrevious(next, previous) },
  ])
  const { page, url, texts, shown } = await open(skip, report)
  const { counted, wrong } = await followLinks(page)
  expect(wrong).toEqual([])
  expect(counted).toBeGreaterThan(30)

  await page.goto(`${url}#suite=python`)
  await shown('h2').toEqual(['python: extraction'])
  expect(await texts('td.figure a')).not.toContain('33.3% (1/3)')
  expect((await texts('p')).join()).toContain('The other figures have no findings of their own. The tick on a bar is its floor.')
})

/** b.py has most findings, so it comes first. The page has none of the files. */
function lined() {
  const measurement = measured({ lib: { of: 500, missed: ['a11', 'a110', 'b.py none', 'b.py b1', 'b.py b2'] } })
  for (const finding of measurement.findings) finding.line = Number(finding.name.slice(1)) || undefined
  return measurement
}

test('n and p follow the list, and the address, a reload and Back follow them', async ({ skip }) => {
  const { page, url, texts, shown } = await open(skip, reportOf(lined()))
  await page.goto(`${url}#metric=recall.method`)
  await shown('#view li b').toEqual(['none', 'b1', 'b2', 'a11', 'a110'])
  await page.getByRole('link', { name: 'b.py:2' }).click()
  await shown('.source h3').toEqual(['1 finding with no line'])
  await page.getByRole('button', { name: 'Next' }).click()
  expect(await texts('.current b')).toEqual(['a11'])
  expect(await texts(':focus')).toEqual(['Next (n)'])
  await page.keyboard.press('n')
  await page.keyboard.press('n')
  expect(await texts('.keys output')).toEqual(['This is the last finding of the list.'])
  await page.reload()
  await shown('.current b').toEqual(['a110'])

  await page.getByRole('searchbox').pressSequentially('a.py:11')
  expect(await texts('#view li b')).toEqual(['a11'])
  await page.goBack()
  await shown('.current b').toEqual(['a110'])
  await page.getByRole('searchbox').fill('b1')
  await page.getByRole('searchbox').fill('')
  expect(await texts('.current b')).toEqual(['a110'])

  await page.getByRole('searchbox').blur()
  await page.keyboard.press('p')
  await page.keyboard.press('p')
  expect(await texts(':focus b')).toEqual(['b2'])
})

test('"Show more" keeps the place, and the header hides nothing that has the focus', async ({ skip }) => {
  const { page, url, texts, shown } = await open(skip, reportOf(measured({ lib: { of: 500, missed: misses(150) } })))
  await page.goto(`${url}#suite=python&metric=recall.method`)
  await page.getByRole('button', { name: 'Show more' }).click()
  expect(await texts('li:focus-within b')).toEqual(['m100'])
  await page.locator('li', { hasText: 'm140' }).getByRole('link').click()
  await shown('h2').toEqual(['a.py: 150 findings'])
  await page.goBack()
  await shown('h3').toContain('150 findings')
  const row = page.locator('li', { hasText: 'm140' })
  expect((await row.boundingBox()).y).toSatisfy((top) => top > 0 && top < page.viewportSize().height)

  await row.getByRole('link').focus()
  const header = await page.locator('header').boundingBox()
  for (let presses = 0; presses < 25; presses++) {
    await page.keyboard.press('Shift+Tab')
    expect(await page.evaluate(() => document.activeElement.getBoundingClientRect().top)).toBeGreaterThan(header.height)
  }
})

test('an address that names nothing says so', async ({ skip }) => {
  const { page, url, shown } = await open(skip, reportOf(lined()))
  for (const [address, lacked] of [
    ['suite=ruby', 'suite "ruby"'],
    ['suite=python&population=yours', 'population "yours"'],
    ['suite=python&metric=recall.class', 'metric "recall.class"'],
    ['suite=python&source=lib&file=c.py', 'finding in the file "c.py"'],
  ]) {
    await page.goto(`${url}#${address}`)
    await shown('h2').toEqual([`This report has no ${lacked}`])
  }
  await page.goto(`${url}#suite=python&source=lib&file=a.py&line=12`)
  await shown('.keys output').toEqual(['Line 12 has no finding. 1 of 2 marked lines, in file 2 of 2'])
})

test('it follows the colour scheme, and clips no column of a wide table at 375 or 1,300 px', async ({ skip }) => {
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
  await page.setViewportSize({ width: 375, height: 800 })
  expect(await overflow('.table')).toBe(0)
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

test('no report has the folder of the corpus', () => {
  const measurement = shop()
  const report = reportOf(measurement, recorded(measured({ lib: { of: 10, missed: [] } })))
  const all = Object.values(filesOf(report)).join()
  expect(all).toContain('class Shop:')
  expect(all).not.toContain(measurement.roots.lib)
})

test('a file that changed since the run, or that only the tool names, is not embedded', () => {
  const measurement = shop()
  measurement.findings.push({ metric: 'precision.method', what: 'invented', source: 'lib', file: '.env', name: 'x', line: 1 })
  measurement.roots = { lib: folderWith({ 'a.py': 'edited = 1', '.env': 'secret=1' }) }
  expect(filesOf(reportOf(measurement))['recall.html']).not.toMatch(/edited|secret/)
})
