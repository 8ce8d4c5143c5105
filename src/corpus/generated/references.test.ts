import { expect, test } from 'vitest'
import { orSkip, testContext } from '../../../test/support/context.js'
import { definitionsIn } from '../../references/contract.js'
import { closeParser, loadParser, parseSource } from '../../references/parse.js'
import * as references from '../../references.js'
import { loadCorpus } from '../load.js'
import { LANGUAGES } from './languages.js'
import { generated } from './source.js'

const FACTORIES = { ...references }

const isCallable = ({ kind }) => kind === 'function' || kind === 'method'

// Not every reference takes these for definitions: a namespace, and in Lua a table that stands for a class or a module.
const UNLISTED = { csharp: ({ parent }) => !parent, cpp: ({ parent }) => !parent, lua: () => true }

// Nor do we record this, which only names a file.
const isModuleDeclaration = ({ file }) => /\/(lib|mod)\.rs$/.test(file)

const keys = (definitions) => definitions.map(({ file, line, name }) => `${file}:${line} ${name}`).sort()

test.for(LANGUAGES.filter((language) => language in FACTORIES))(
  'the %s reference parses every tier, and sees exactly the recorded definitions',
  async (language, { skip }) => {
    const context = testContext({ profile: 'full' })
    const reference = FACTORIES[language]()
    const source = generated({ languages: [language] })
    const parser = await orSkip(skip, loadParser(reference, context))
    const { sources } = await loadCorpus([source], reference.files, context)
    const parsed = [...(await parseSource(reference, parser, sources[0], context).finally(() => closeParser(parser)))]
    expect(parsed.filter(([, result]) => 'error' in result)).toEqual([])

    const seen = parsed
      .flatMap(([file, result]) => definitionsIn(result).map((definition) => ({ ...definition, file })))
      .filter((each) => !each.debatable && !each.also && !isModuleDeclaration(each))
    const { definitions } = await source.codebase(context)
    const callables = definitions
      .filter(({ role }) => role !== 'container')
      .flatMap((each) => (each.declared ? [each, { ...each, ...each.declared }] : [each]))
    const containers = definitions.filter((each) => each.role === 'container' && !UNLISTED[language]?.(each))
    expect(keys(seen.filter(isCallable))).toEqual(keys(callables))
    expect(keys(seen.filter((each) => !isCallable(each)))).toEqual(keys(containers))
  },
)
