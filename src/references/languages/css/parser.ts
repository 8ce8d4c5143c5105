import type { Parser, Root } from 'postcss'
import type { Peer } from '../../../system/packages/peer.js'
import type { InProcess } from '../../contract.js'
import { definitionsOf } from './definitions.js'
import type { SelectorParser } from './selectors.js'

type Peers = Record<'postcss' | 'postcss-selector-parser' | 'postcss-scss' | 'postcss-less', Peer>

export async function cssParser(peers: Peers): Promise<InProcess['parse']> {
  const syntaxOf = async (peer: Peer) => (await peer.load<{ default: { parse: Parser<Root> } }>()).default
  const [plain, scss, less, selectors] = await Promise.all([
    syntaxOf(peers.postcss),
    syntaxOf(peers['postcss-scss']),
    syntaxOf(peers['postcss-less']),
    peers['postcss-selector-parser'].load<{ default: SelectorParser }>(),
  ])
  return ({ path, source }) => {
    const syntax = path.endsWith('.scss') ? scss : path.endsWith('.less') ? less : plain
    try {
      // Left to itself, PostCSS would read the source map that a comment names.
      const root = syntax.parse(syntax === less ? withoutLineComments(source) : source, { map: { prev: false } })
      return definitionsOf(root, { selectors: selectors.default, isLess: syntax === less })
    } catch (error) {
      // By name, since each syntax may bring its own copy of PostCSS.
      if (!(error instanceof Error) || error.name !== 'CssSyntaxError') throw error
      return { error: error.message.replace('<css input>', path) }
    }
  }
}

// postcss-less reads a quote or a `/*` in a line comment as code, and leaves such comments in selectors.
function withoutLineComments(source: string): string {
  return source.replace(/("(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|\burl\([^"')]*\)|\/\*[\s\S]*?\*\/|\\.)|\/\/.*/gi, '$1')
}
