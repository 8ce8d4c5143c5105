import { existsSync } from 'node:fs'
import { delimiter, join } from 'node:path'

export const chromiumPath = (process.env.PATH ?? '')
  .split(delimiter)
  .flatMap((folder) => ['chromium', 'chromium-browser', 'google-chrome'].map((name) => join(folder, name)))
  .find(existsSync)

/**
 * Follows every link of a report's tables and lists, and the chips that they lead to. What a link promises is read from
 * the text that a person sees. Returns how many links state a number, and what is wrong.
 */
export function followLinks(page) {
  return page.evaluate(async () => {
    const count = (text) => Number(text.replaceAll(',', ''))
    const cell = (link, column) => link.closest('tr')?.querySelector(`[data-column="${column}"]`)?.textContent

    function promisedBy(link) {
      const own = link.closest('td')
      if (link.closest('.chips')) return count(/[\d,]+$/.exec(link.textContent)[0])
      if (own?.dataset.column === 'trait') return count(cell(link, 'missed').split('/')[0])
      if (own?.dataset.column === 'file') return count(cell(link, 'findings'))
      const lost = /^([\d,]+) new finding/.exec(cell(link, 'note') ?? '')
      if (lost) return count(lost[1])
      if (!own?.matches('.figure') || !link.hash.includes('metric=')) return undefined
      const [, found, of] = /([\d,]+)\/([\d,]+)/.exec(link.textContent) ?? []
      return of ? count(of) - count(found) : count(/[\d,]+/.exec(link.textContent)[0])
    }

    const described = (link) => ({ hash: link.hash, text: link.textContent, promised: promisedBy(link) })
    const links = [...document.querySelectorAll('section a')].map(described)
    const seen = new Set()
    const wrong = []
    for (const { hash, text, promised } of links) {
      if (location.hash !== hash) {
        location.hash = hash
        await new Promise((resolve) => addEventListener('hashchange', resolve, { once: true }))
      }
      const heading = document.querySelector('#view :is(h2, h3)')?.textContent ?? ''
      const opened = count(/([\d,]+) findings?(?:$|,| \()/.exec(heading)?.[1] ?? 'NaN')
      const section = document.querySelector('section:not([hidden])')
      if (heading.startsWith('This report has no')) wrong.push(`${hash}: ${heading}`)
      if (promised !== undefined && opened !== promised) wrong.push(`${hash}: "${text}" says ${promised}, and opens "${heading}"`)
      if (hash.includes('line=') && document.querySelector('.current .number')?.textContent !== /line=(\d+)/.exec(hash)[1])
        wrong.push(`${hash}: another line is the current one`)
      for (const percentage of section ? (text.match(/[\d.]+%/g) ?? []) : []) {
        if (!section.textContent.includes(percentage)) wrong.push(`${hash}: the page lacks the overview's ${percentage}`)
      }
      if (seen.has(hash)) continue
      seen.add(hash)
      const folds = [...(section?.querySelectorAll('summary') ?? [])].map(({ textContent }) => textContent)
      if (new Set(folds).size < folds.length) wrong.push(`${hash}: two folds share a title`)
      if (!/metric=|file=/.test(hash)) links.push(...[...document.querySelectorAll('#view .chips a:not(.active)')].map(described))
    }
    return { counted: links.filter(({ promised }) => promised !== undefined).length, wrong }
  })
}
