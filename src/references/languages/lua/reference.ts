import type { Reference } from '../../contract.js'
import { type ReferenceOptions, referenceOptions } from '../../options.js'
import { peerParser } from '../../peer-parser.js'

/** luaparse, on Lua 5.1 to 5.4 and LuaJIT. A function's owner is the table that holds it. */
export function lua(options: ReferenceOptions = {}): Reference {
  const { files = ['**/*.lua'] } = referenceOptions(options, 'lua')
  return {
    language: 'lua',
    files,
    kinds: ['function'],
    members: ['function'],
    also: ['variable', 'field'],
    comment: '-- %s',
    unfinished: 'local total = add(first,',
    conventions: { blockComment: [/^--+\[=*\[/, /\]=*\]-*/] },
    load: peerParser({
      packages: { luaparse: '^0.3.1' },
      tier: 'de-facto',
      async open(peers) {
        const [luaparse, { parseLua }] = await Promise.all([
          peers.luaparse.load<{ default: typeof import('luaparse') }>(),
          import('./definitions.js'),
        ])
        return ({ source }) => parseLua(luaparse.default, source)
      },
    }),
  }
}
