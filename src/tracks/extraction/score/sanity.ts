import { RecallError } from '../../../model/errors.js'
import type { Rejection } from '../../../model/measurement.js'
import type { Parser } from '../../../references/contract.js'
import type { Scoring } from '../rules.js'
import type { Given } from './given.js'
import { anyListed, counts, type FileScore, type Judged } from './outcomes.js'
import { unknownKinds } from './summary.js'

/** Fails a measurement that would check nothing, or whose zero comes from the set-up and not from the tool. */
export function refuseEmptyScore(
  population: string,
  sources: readonly { name: string; files: FileScore[] }[],
  { owners }: Given,
  rejected: readonly Rejection[],
  { language, rules }: Scoring,
  parser: Parser,
): void {
  const unparsed = sources.find(({ files }) => files.every(({ isForeign }) => isForeign))
  if (unparsed) {
    const own = rejected.filter(({ source }) => source === unparsed.name)
    throw new RecallError(
      `${parser.name} ${parser.version} parses none of the ${own.length} files of ${unparsed.name}. ` +
        `The first is ${own[0]?.file} (${own[0]?.reason}: ${own[0]?.message}). Check the corpus's language and the reference's version.`,
    )
  }
  const files = sources.flatMap((source) => source.files)
  const anyJudged = (test: (each: Judged) => unknown) => files.some(({ judged }) => judged.some(test))
  if (!anyJudged(({ outcome }) => counts(outcome))) {
    const defined = files.reduce((sum, { judged }) => sum + judged.length, 0)
    const cause =
      defined === 0 ? `its ${files.length} files define nothing` : `\`scope\` and \`skip\` leave out all ${defined} definitions`
    throw new RecallError(`The corpus has nothing to find: ${cause}. Widen the corpus or the rules.`)
  }
  const isUnderstood = ({ answer, unknownKinds }: FileScore) => Array.isArray(answer) && answer.length > unknownKinds.length
  if (anyListed(files, () => true) && !files.some(isUnderstood)) {
    const given = [...unknownKinds(files).keys()].sort().slice(0, 12)
    throw new RecallError(
      `The population ${population} lists no kind that the reference knows. It gives ${given.map((kind) => JSON.stringify(kind)).join(', ')}; ` +
        `map them to ${language.kinds.join(', ')} with the population's option \`kinds\`.`,
    )
  }
  const ownerless = () => anyJudged(({ outcome, definition }) => outcome === 'wrong owner' && definition.owner)
  if (rules.match === 'owner' && !owners && !anyListed(files, ({ line }) => line) && ownerless()) {
    throw new RecallError(
      `The population ${population} gives no owners and no lines, so no member can be found. Return \`owner\` or \`line\` with each, or use \`match: 'name'\`.`,
    )
  }
}
