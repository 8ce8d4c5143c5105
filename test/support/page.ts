import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { chromium } from 'playwright-core'
import { afterAll, expect, onTestFinished } from 'vitest'
import { judgeAgainstFloors } from '../../src/gate/verdict/against-floors.js'
import { buildReport } from '../../src/report/build.js'
import { reportFiles } from '../../src/report/files.js'
import { folderWith } from './context.js'
import { chromiumPath } from './page-links.mjs'

export const reportOfAll = (measured) => buildReport({ profile: 'fast', environment: {}, unmeasured: [], measured })

export const reportOf = (measurement, stored) =>
  reportOfAll([{ measurement, judgement: stored && judgeAgainstFloors(measurement, stored) }])

export const filesOf = (report, options) => Object.fromEntries(reportFiles('.', report, { misses: 60, ...options }))

/** Gives a test file one browser, and returns the function that opens a report's page in it. */
export function browserPages() {
  let launching
  afterAll(async () => (await launching)?.close())
  return async (skip, report) => {
    if (!chromiumPath) skip('Chromium is not on PATH: apt-get install chromium')
    launching ??= chromium.launch({ executablePath: chromiumPath })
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
}
