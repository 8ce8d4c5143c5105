import type { Conventions } from '../../../model/conventions.js'

/** The rest of `defimpl Size, for: Map`. */
const IMPLEMENTED_FOR = /,? for:? .*$/s

export const ELIXIR_CONVENTIONS: Conventions = {
  respellName: (name) => name.replace(/^def\w* /, '').replace(IMPLEMENTED_FOR, ''),
  respellOwner: (owner) => owner.replace(IMPLEMENTED_FOR, ''),
  otherKinds: {
    module: ['class'],
    protocol: ['class', 'interface', 'module'],
    implementation: ['class', 'module'],
    macro: ['function'],
  },
  blockComment: [/^@(module|type)?doc\b.*"""/, /"""/],
}
