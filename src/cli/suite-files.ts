import { slug } from '../model/suite-id.js'
import { readText } from '../system/files/text.js'

/** The first argument of `describe` or `measure`: a string, a template, or else nothing that can be read here. */
const TITLE = /\b(?:describe|measure)(?:\.\w+)*\s*\(\s*(?:'([^'\\\n]*)'\s*,|"([^"\\\n]*)"\s*,|`([^`\\]*)`\s*,)?/g
const PLACEHOLDER = /\$\{[^}]*\}/

/**
 * The recall files that seem to hold these suites, by their text, as loading a file costs a worker and all its imports.
 * It is a guess: where a suite turns out not to be in them, load the others.
 */
export function likelyFiles(files: readonly string[], ids: readonly string[]): string[] {
  const titles = new Map(files.map((file) => [file, titlesIn(readText(file))]))
  const having = (test: (title: string | undefined) => boolean) => files.filter((file) => titles.get(file)?.some(test))
  const chosen = ids.flatMap((id) => {
    const spelling = having((title) => title !== undefined && slug(title) === id)
    return spelling.length > 0 ? spelling : having((title) => title === undefined || fitsTemplate(title, id))
  })
  return [...new Set(chosen)]
}

/** Undefined for a title that is computed, and for a file that leaves its suites to a helper. */
function titlesIn(text: string): (string | undefined)[] {
  const titles = Array.from(text.matchAll(TITLE), ([, single, double, template]) => single ?? double ?? template)
  return titles.length > 0 ? titles : [undefined]
}

function fitsTemplate(title: string, id: string): boolean {
  const parts = title.split(PLACEHOLDER).map(slug)
  return parts.length > 1 && id.startsWith(parts[0] ?? '') && id.endsWith(parts.at(-1) ?? '')
}
