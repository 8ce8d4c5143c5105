// How long each reference takes on 100 files, with an empty cache and with a full one. The files are copies of its test fixture.
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { dir } from '../build/corpus/dir.js'
import { loadCorpus } from '../build/corpus/load.js'
import { defaultReference, languageIds } from '../build/references/catalog.js'
import { closeParser, loadParser, parseSource } from '../build/references/parse.js'
import { cpp, objc } from '../build/references.js'
import { quietContext } from '../build/system/context.js'
import { temporaryFolder } from '../build/system/process/cleanup.js'
import { wallTime } from './extraction/observe.mjs'

const FILES = 100
// Their fixtures need these.
const WITH_FLAGS = { cpp: cpp({ flags: ['-std=c++20'] }), objc: objc({ flags: ['-fblocks'] }) }
const asked = process.argv.slice(2)
const root = fileURLToPath(new URL('..', import.meta.url))
const folder = temporaryFolder()
const cacheDir = join(folder.path, 'cache')
const context = quietContext({ root, cacheDir, profile: 'fast' })

console.log(`${'language'.padEnd(18)}${['set-up', 'cold', 'warm'].map((title) => `${title} ms`.padStart(11)).join('')}`)
try {
  for (const language of asked.length > 0 ? asked : languageIds()) console.log(language.padEnd(18) + (await row(language)))
} finally {
  folder.remove()
}

async function row(language) {
  const reference = WITH_FLAGS[language] ?? (await defaultReference(language))
  const { sources } = await loadCorpus([dir(writeCopies(language))], reference.files, context)
  const parse = async () => {
    const parser = await loadParser(reference, context)
    const results = await parseSource(reference, parser, sources[0], context).finally(() => closeParser(parser))
    const rejected = [...results.values()].find((parsed) => 'error' in parsed)
    if (rejected) throw new Error(`a copy was rejected: ${rejected.error}`)
  }
  try {
    // Finding the toolchain, and building a helper where there is one. That is paid once, whatever the corpus.
    const setUp = await wallTime(async () => closeParser(await loadParser(reference, context)))
    rmSync(join(cacheDir, 'parsed'), { recursive: true, force: true })
    return [setUp, await wallTime(parse), await wallTime(parse)].map((ms) => ms.toFixed(0).padStart(11)).join('')
  } catch (error) {
    return `  not measured: ${error.message.slice(0, 100)}`
  }
}

function writeCopies(language) {
  const fixtures = join(root, 'fixtures/references', language)
  const [name] = readdirSync(fixtures).sort()
  for (let copy = 0; copy < FILES; copy++) {
    const path = join(folder.path, language, `copy${copy}`, language === 'pipeline' ? '.github/workflows' : '', name)
    mkdirSync(dirname(path), { recursive: true })
    const text = readFileSync(join(fixtures, name), 'utf8')
    // protoc would compile equal files only once, so each has a package of its own, as in a real project.
    writeFileSync(path, language === 'protobuf' ? text.replace(/^package /m, `package copy${copy}.`) : text)
  }
  return join(folder.path, language)
}
