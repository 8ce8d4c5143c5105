import type { ExplainedStep } from '../model/explanation.js'
import { plural } from '../model/wording.js'
import { remarkOn } from '../report/messages/phrases.js'
import type { Block, Tone } from '../report/render/blocks.js'
import { visible } from '../report/render/plain.js'
import { shownPath } from '../system/paths.js'

const DIFF_LINES_SHOWN = 40
const TONES: Record<string, Tone> = { '+': 'good', '-': 'warning' }

/** For `updates`: each edit as a diff, and then the facts that differ from a clean build. */
export function stepsBlocks(steps: readonly ExplainedStep[], file: string | undefined): Block[] {
  const nothing =
    file === undefined ? 'No updated index differs from a clean one.' : `Nothing differs in ${JSON.stringify(file)}.`
  if (steps.length === 0) return [{ type: 'message', text: nothing, tone: 'good' }]
  const withSource = new Set(steps.map(({ source }) => source)).size > 1
  const hint = steps.some(({ diff, error, keptIn }) => diff && !error && !keptIn)
  return [
    ...steps.flatMap((step) => stepBlocks(step, withSource)),
    ...(hint ? [line('To keep both folders of each step, add --keep <folder>.', 'quiet')] : []),
  ]
}

function stepBlocks({ source, title, diff = '', facts, error, keptIn }: ExplainedStep, withSource: boolean): Block[] {
  const lines = diff.split(/\r?\n/).filter((each) => each !== '' && !/^(diff --git|index|(new|deleted) file mode) /.test(each))
  const hidden = lines.length - DIFF_LINES_SHOWN
  return [
    { type: 'heading', level: 3, text: withSource ? `${source}: ${title}` : title },
    ...lines.slice(0, DIFF_LINES_SHOWN).map((each) => line(`  | ${each}`, TONES[each.charAt(0)] ?? 'quiet')),
    ...(hidden > 0 ? [line(`  | … ${plural(hidden, 'more line')}`, 'quiet')] : []),
    ...(error ? [{ type: 'message', text: `The tool failed ${error}`, tone: 'bad' } as const] : []),
    ...facts.map((fact) => {
      const remark = remarkOn({ source, ...fact })
      return line(`  ${fact.what}: ${fact.file}  ${fact.name}${remark && `  (${remark})`}`, 'bad')
    }),
    ...(keptIn ? [line(`  Kept in ${shownPath(process.cwd(), keptIn)}: updated/, clean/ and edit.diff`, 'quiet')] : []),
  ]
}

function line(text: string, tone: Tone): Block {
  return { type: 'message', text: visible(text), tone }
}
