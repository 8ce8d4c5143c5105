import { withoutArguments } from '../../../identity/names.js'
import type { Conventions } from '../../../model/conventions.js'

export const RUST_CONVENTIONS: Conventions = {
  respellName: (name) => name.replace(/^<(.+) as .+>::(?=\w)/, '$1::').replace(/^r#|!$|::(?=<)/g, ''),
  respellOwner: implementedType,
  // A block of foreign items.
  unnamed: /^(unsafe )?extern\b/,
}

/** The type that an `impl` block is for. A slice or a tuple keeps all but its modules. */
function implementedType(owner: string): string {
  const type = owner
    .replace(/\s+where\s.*$/s, '')
    .replace(/^(.*::)?(unsafe )?impl\b.*\sfor\s+/s, '')
    .replace(/^(.*::)?impl(\s*<.*?>\s|\s)/s, '')
    .replace(/^(&\s*|'\w+\s+|mut\s+|dyn\s+|\*(const|mut)\s+)+/, '')
  // The last segment of `[mem::MaybeUninit<u8>]` has lost its opening bracket.
  if (/^[^[]*\]$/.test(type)) return `[${type}`
  // The path to a type says nothing of the modules in which its `impl` stands.
  return (/^[[(]/.test(type) ? type : withoutArguments(type).replace(/\s*\+.*$/s, '')).replace(/\w+::/g, '')
}
