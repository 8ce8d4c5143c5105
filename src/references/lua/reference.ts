import { findPeer } from '../../system/peer.js'
import type { Reference } from '../contract.js'
import { lazy } from '../toolchain.js'

/** luaparse, on Lua 5.1 to 5.4 and LuaJIT. A function's owner is the table that holds it. */
export function lua(): Reference {
  return {
    language: 'lua',
    files: ['**/*.lua'],
    kinds: ['function'],
    members: ['function'],
    comment: '-- %s',
    async load({ root }) {
      const peer = findPeer(root, 'luaparse', '^0.3.1')
      const load = lazy(() => Promise.all([peer.load<{ default: typeof import('luaparse') }>(), import('./definitions.js')]))
      return {
        name: 'luaparse',
        version: peer.version,
        tier: 'de-facto',
        cacheKey: '',
        async parse({ source }) {
          const [luaparse, { parseLua }] = await load()
          return parseLua(luaparse.default, source)
        },
      }
    },
  }
}
