import { isUnmeasured, messageOf, RecallError } from '../model/errors.js'
import { defaultReference, factoryName, languageIds } from '../references/catalog.js'
import type { Parser, Reference } from '../references/contract.js'
import type { Binder } from '../references/graph/contract.js'
import { closeParser, loadParser } from '../references/parse.js'
import type { RunContext } from '../system/context.js'

/** The languages that a user typed, by id or by factory name, or all when none was. */
export async function referencesFor(typed: readonly string[]): Promise<Reference[]> {
  const ids = languageIds()
  const chosen = typed.map((word) => {
    const id = ids.find((each) => [each, factoryName(each).toLowerCase()].includes(word.toLowerCase()))
    if (id) return id
    throw new RecallError(`There is no language ${JSON.stringify(word)}. The languages are: ${ids.join(', ')}.`)
  })
  return Promise.all((typed.length > 0 ? [...new Set(chosen)] : ids).map(defaultReference))
}

/** The compiler that binds a language's calls, or why this machine has none. */
export async function findBinder(
  graph: NonNullable<Reference['graph']>,
  context: RunContext,
): Promise<Binder | { missing: string }> {
  return graph(context).catch(missing)
}

/** Uses a reference's parser, or says why this machine has none. */
export async function withParser<Result>(
  reference: Reference,
  context: RunContext,
  use: (parser: Parser) => Promise<Result>,
): Promise<Result | { missing: string }> {
  let parser: Parser
  try {
    parser = await loadParser(reference, context)
  } catch (error) {
    return missing(error)
  }
  return use(parser).finally(() => closeParser(parser))
}

function missing(error: unknown): { missing: string } {
  return { missing: isUnmeasured(error) ? error.message : `it failed to load: ${messageOf(error)}` }
}
