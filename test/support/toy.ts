import { dir } from '../../src/corpus/dir.js'
import { DEFAULT_RULES, scoringOf } from '../../src/tracks/extraction/rules.js'
import { claimedForms } from '../../src/tracks/extraction/score/claimed-forms.js'
import { fileFindings } from '../../src/tracks/extraction/score/findings.js'
import { whatIsGiven } from '../../src/tracks/extraction/score/given.js'
import { extractionMetrics } from '../../src/tracks/extraction/score/metrics.js'
import { notesOn } from '../../src/tracks/extraction/score/notes.js'
import { scoreFile } from '../../src/tracks/extraction/score/score-file.js'
import { extractionTrack } from '../../src/tracks/extraction/track.js'
import { folderWith, scoreOf, testContext } from './context.js'

/**
 * A language small enough to score by hand. Each line is `kind Owner.name`, then any of `local`, `conditional` and
 * tags. Other lines define nothing, and a line `!` is a syntax error.
 */
export function parseToy(source) {
  return source.split('\n').flatMap((text, index) => {
    const [kind, qualified, ...words] = text.trim().split(' ')
    if (!['class', 'function', 'method'].includes(kind)) return []
    const owners = qualified.split('.')
    const name = owners.pop()
    const flags = { local: words.includes('local'), conditional: words.includes('conditional') }
    const tags = words.filter((word) => !(word in flags))
    return [{ name, kind, owner: owners.join('.') || undefined, line: index + 1, ...flags, tags }]
  })
}

export function toy(overrides = {}) {
  const parse = ({ source }) => (/^!$/m.test(source) ? { error: 'unexpected !' } : parseToy(source))
  return {
    language: 'toy',
    files: ['**/*.toy'],
    kinds: ['class', 'function', 'method'],
    members: ['method'],
    comment: '# %s',
    load: async () => ({ name: 'toy', version: '1.0', tier: 'own', parse }),
    ...overrides,
  }
}

/** A track with one population, `tool`, on these files. */
export function trackOn(files, tool, options = {}) {
  return extractionTrack({
    reference: toy(),
    corpus: dir(folderWith(files), { name: 'corpus' }),
    populations: { tool },
    ...options,
  })
}

export function scoreOn(files, tool, options = {}, context = {}) {
  return scoreOf(trackOn(files, tool, options), 'tool', testContext(context))
}

/** One file's listings against definitions that are written out, with no parser or tool. */
export function scoreListings(reference, defined, listed, { rules, source = '', unread = [], ...reading } = {}) {
  const scoring = scoringOf(reference, { ...DEFAULT_RULES, ...rules }, {})
  const file = scoreFile('a', defined, listed, scoring, { text: { lines: () => source.split('\n'), unread }, reading })
  const [plan, given] = [{ scoring, perRepo: false }, whatIsGiven([file], scoring.language.members)]
  return {
    metrics: extractionMetrics([file], plan, given),
    findings: fileFindings('corpus', file, plan, given),
    ...claimedForms([{ name: 'corpus', files: [file] }], given, scoring.language.members),
    notes: notesOn([file], scoring, reading, given),
  }
}

/** The metrics that are not absent, as "449/515" or a count. */
export function figures({ metrics }) {
  const present = Object.entries(metrics).filter(([, metric]) => !metric.absent)
  return Object.fromEntries(present.map(([id, { count, of }]) => [id, of ? `${count}/${of}` : count]))
}

/** What the tool threw, by file. */
export function toolErrors({ findings }) {
  return Object.fromEntries(findings.filter(({ metric }) => metric === 'errors').map(({ file, detail }) => [file, detail]))
}

/** The rules of SigMap's page for Python. */
export const PYTHON_PAGE = {
  rules: { scope: 'top-level' },
  skip: { private: ({ kind, name }) => kind !== 'class' && name.startsWith('_') && name !== '__init__' },
}
