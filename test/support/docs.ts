import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { Parser } from 'commonmark'
import glob from 'fast-glob'
import { projectRoot } from './context.js'

export const pages = glob.sync(['*.md', 'docs/**/*.md'], { cwd: projectRoot }).sort()

/** A page's Markdown nodes, in order. */
export function nodesOf(page) {
  return descendants(new Parser().parse(readFileSync(join(projectRoot, page), 'utf8')))
}

export function descendants(node) {
  const nodes = []
  const walker = node.walker()
  for (let step = walker.next(); step; step = walker.next()) if (step.entering) nodes.push(step.node)
  return nodes
}

/** Every fenced block in these languages, with the line of its opening fence. */
export function examples(languages = ['ts', 'typescript']) {
  return pages.flatMap((page) =>
    nodesOf(page)
      .filter(({ type, info }) => type === 'code_block' && languages.includes(info?.split(' ')[0]))
      .map(({ literal, sourcepos }) => ({ page, line: sourcepos[0][0], code: literal })),
  )
}
