import { factoryName } from '../../references/catalog.js'
import type { Reference } from '../../references/contract.js'
import type { Plan } from './detect.js'

// Where most functions are assigned or wrapped, and would otherwise not be counted.
const COUNTS_ASSIGNED = ['javascript', 'typescript', 'typescript_react']

/** A suite with a stand-in extractor, so that it prints a table before the user has wired up their own. */
export function extractionSuite({ reference, corpus }: Plan): string {
  const rules = COUNTS_ASSIGNED.includes(reference.language)
    ? "  // Also count functions that are assigned, as in `exports.f = …`.\n  rules: { also: ['assigned'] },\n"
    : ''
  return `${imports(reference, corpus, ['extraction', 'perFile'])}

describe(${quote(reference.language)}, extraction({
  reference: ${referenceCall(reference)},
${corpusOption(corpus)}
${rules}  populations: {
    // A stand-in. Call your own tool here, and return [{ name, kind?, owner?, line?, endLine? }].
    // The kinds are ${reference.kinds.join(', ')}.
    extractor: perFile(({ source }) =>
      source.split('\\n').flatMap((text, index) => {
        const name = /^\\s*(?:\\w+ )*?(?:class|struct|def|fn|fun|func|function) (\\w+)/.exec(text)?.[1]
        return name ? [{ name, line: index + 1 }] : []
      }),
    ),
  },
  // To see what another tool finds and yours misses, with no floors for it (ctags is in 'vitest-recall/tools'):
  // rivals: { ctags: ctags() },
}))
`
}

export function callsSuite({ reference, corpus }: Plan): string {
  return `${imports(reference, corpus, ['codeGraph', 'perRepo'])}

describe(${quote(`${reference.language} calls`)}, codeGraph({
  reference: ${referenceCall(reference)},
${corpusOption(corpus)}
  populations: {
    // A stand-in that finds nothing. Run your own tool on \`repo.root\` here, and return its edges:
    //   calls: [{ from: { file, name, line? }, to: { file, name, line? } }]
    //   imports: [{ from: file, to: file }]
    //   inherits: as calls, from a type to its base
    graph: perRepo((repo) => ({ calls: [] })),
  },
}))
`
}

function imports({ language }: Reference, corpus: Plan['corpus'], names: string[]): string {
  return `import { describe } from 'vitest'
import { ${[sourceFactory(corpus), ...names].sort().join(', ')} } from 'vitest-recall'
import { ${factoryName(language)} } from 'vitest-recall/references'`
}

// Floors are keyed by the parser, and without this Ruby's depends on whether a machine has Ruby.
function referenceCall({ language }: Reference): string {
  return `${factoryName(language)}(${language === 'ruby' ? '{ embedded: true }' : ''})`
}

function corpusOption(corpus: Plan['corpus']): string {
  const remark =
    'folder' in corpus
      ? 'Floors hold for one exact corpus: after an edit to it, run `vitest-recall accept`.'
      : `Real code (${corpus.licence}), downloaded once and never run. Any npm(), git() or dir() will do.`
  return `  // ${remark}\n  corpus: ${sourceCall(corpus)},`
}

export function sourceFactory(corpus: Plan['corpus']): string {
  return 'folder' in corpus ? 'dir' : 'npm' in corpus ? 'npm' : 'git'
}

/** `files` are the globs to include where the corpus names none. */
export function sourceCall(corpus: Plan['corpus'], files?: readonly string[]): string {
  const globs = ('include' in corpus && corpus.include) || files
  const [target, ...own] = argumentsOf(corpus)
  const options = [...own, ...(globs ? [`include: [${globs.map(quote).join(', ')}]`] : [])]
  return `${sourceFactory(corpus)}(${quote(target)}${options.length > 0 ? `, { ${options.join(', ')} }` : ''})`
}

function argumentsOf(corpus: Plan['corpus']): [target: string, ...options: string[]] {
  if ('npm' in corpus) return [corpus.npm]
  if ('github' in corpus) return [`https://github.com/${corpus.github}`, `commit: ${quote(corpus.commit)}`]
  // Else an edit to the suite itself would change its corpus.
  return corpus.folder === '.' ? ['.', "name: 'project'", "exclude: ['**/*.{config,recall}.*']"] : [corpus.folder]
}

export function quote(text: string): string {
  return `'${JSON.stringify(text).slice(1, -1).replaceAll("'", "\\'")}'`
}
