import { existsSync } from 'node:fs'
import { join, posix } from 'node:path'
import { expect, test } from 'vitest'
import { projectRoot } from './support/context.js'
import { descendants, nodesOf, pages } from './support/docs.js'

test('every relative link in the docs leads to a file, and to a heading where it names one', () => {
  const links = pages.flatMap((page) => targetsIn(page).map((target) => ({ page, target })))
  expect(links.length).toBeGreaterThan(0)
  const broken = links.filter(({ page, target }) => {
    const [path, anchor] = target.split('#').map(decodeURIComponent)
    const file = path ? posix.join(posix.dirname(page), path) : page
    if (file.startsWith('../') || !existsSync(join(projectRoot, file))) return true
    return anchor !== undefined && file.endsWith('.md') && !anchorsOf(file).includes(anchor)
  })
  expect(broken.map(({ page, target }) => `${page}: ${target}`)).toEqual([])
})

function targetsIn(page) {
  const inHtml = (html) => Array.from(html.matchAll(/\b(?:src|href)="([^"]+)"/g), ([, target]) => target)
  return nodesOf(page)
    .flatMap((node) => (node.type.startsWith('html_') ? inHtml(node.literal) : (node.destination ?? [])))
    .filter((target) => !/^[a-z]+:/.test(target))
}

// As GitHub makes them.
function anchorsOf(page) {
  const slugs = nodesOf(page)
    .filter(({ type }) => type === 'heading')
    .map((heading) =>
      descendants(heading)
        .map(({ literal }) => literal ?? '')
        .join(''),
    )
    .map((text) =>
      text
        .toLowerCase()
        .replace(/[^\p{L}\p{M}\p{N}_ -]/gu, '')
        .replaceAll(' ', '-'),
    )
  return slugs.map((slug, index) => {
    const earlier = slugs.slice(0, index).filter((each) => each === slug).length
    return earlier > 0 ? `${slug}-${earlier}` : slug
  })
}
