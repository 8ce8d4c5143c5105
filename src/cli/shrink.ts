import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { dirname, join, posix } from 'node:path'
import { messageOf, RecallError } from '../model/errors.js'
import type { Shrunk } from '../model/explanation.js'
import { slug } from '../model/suite-id.js'
import { plural } from '../model/wording.js'
import { withTraits } from '../report/messages/phrases.js'
import { visible } from '../report/render/plain.js'
import { clean, decode } from '../system/files/text.js'
import { EXIT, type ExitCode, say } from './output.js'
import { findSuite, type ProjectOptions, resultsOf, withResults } from './project.js'

export async function shrink(
  title: string,
  given: string | undefined,
  file: string | undefined,
  name: string | undefined,
  { out, ...options }: ProjectOptions & { out: string },
): Promise<ExitCode> {
  const id = slug(title)
  // No population is named "", so this only collects the suite.
  const first = () =>
    withResults(
      options,
      { only: [id], population: '', job: { type: 'measure' } },
      (suites, { settings }) => findSuite(suites, id, settings.profile).identity.populations[0],
    )
  const population = given ?? (await first())
  return withResults(
    options,
    { only: [id], population, job: { type: 'shrink', target: { file, name } } },
    (suites, { settings }) => {
      for (const [, result] of resultsOf(findSuite(suites, id, settings.profile), population)) {
        if (!('shrunk' in result)) continue
        const { shrunk } = result
        const bytes = Buffer.from(shrunk.base64, 'base64')
        const lines = clean(decode(bytes)).replace(/\n$/, '').split('\n')
        const traits = shrunk.tags.length > 0 ? ` (${withTraits(undefined, shrunk.tags)})` : ''
        say(
          visible(
            `${shrunk.kind} ${shrunk.name} of ${shrunk.file}: ${shrunk.outcome}${traits}, in ${plural(lines.length, 'line')} of ${shrunk.linesBefore}:`,
          ),
        )
        say(lines.map((line) => `  | ${line}`).join('\n'))
        say(`Wrote ${writeFixture(join(out, id), shrunk, bytes)}`)
      }
      return EXIT.ok
    },
  )
}

// The name is a slug, so no definition can choose the folder. Another fixture is never overwritten.
function writeFixture(folder: string, { name, file }: Shrunk, bytes: Buffer): string {
  const stem = [...slug(name)].slice(0, 60).join('') || 'definition'
  const base = posix.basename(file).replace(/[^\p{L}\p{N}._-]/gu, '-')
  for (let copy = 1; ; copy++) {
    const named = `${stem}${copy > 1 ? `-${copy}` : ''}`
    // A file such as Dockerfile is known by its whole name.
    const path = posix.extname(base) ? join(folder, named + posix.extname(base)) : join(folder, named, base)
    if (existsSync(path) && readFileSync(path).equals(bytes)) return path
    if (existsSync(path)) continue
    try {
      mkdirSync(dirname(path), { recursive: true })
      writeFileSync(path, bytes, { flag: 'wx' })
      return path
    } catch (error) {
      throw new RecallError(`Cannot write ${path}: ${messageOf(error)}. Choose another folder with --out.`)
    }
  }
}
