// Opens an HTML report in Chromium, follows every link, and fails unless each opens as many findings as it says.
import { pathToFileURL } from 'node:url'
import { chromium } from 'playwright-core'
import { chromiumPath, followLinks } from '../test/support/page-links.mjs'

const browser = await chromium.launch({ executablePath: chromiumPath })
const page = await browser.newPage()
await page.goto(pathToFileURL(process.argv[2]).href)
const { counted, wrong } = await followLinks(page)
await browser.close()
console.log([...wrong, `${counted} links state a number of findings. ${wrong.length} links are wrong.`].join('\n'))
process.exitCode = counted > 0 && wrong.length === 0 ? 0 : 1
