import { bindsBy } from '../../../identity/binds.js'
import type { Conventions } from '../../../model/conventions.js'

export const RUBY_CONVENTIONS: Conventions = {
  respellName: (name) => name.replace(/^(def )?self\./, ''),
  respellOwner: (owner) => owner.replace(/(^|\.|::)(<< ?self|self|<Class:\w+>)$/, '').replace(/^#<Class:(.+)>$/, '$1'),
  sigil: /^[@$]+/,
  // The tags are those of `Point = Struct.new(…)` and the like.
  otherKinds: { method: ['alias'], 'holds a class': ['class', 'struct'], 'holds a module': ['module'] },
  blockComment: [/^=begin\b/, /^=end\b.*/],
  binds: bindsBy(
    // An assignment, also to one of several names.
    /§\)*\s*(,[\w\s,.*@§()]*)?([-+*/%^]|\|\|?|&&?|<<|>>)?=(?![=~])/,
    // A key or a keyword parameter, and what `rescue`, a pattern or a regular expression captures.
    /§['"]?(:(?!:)|\s*=>)|=>\s*§|\(\?<§>/,
    /(\bdef\b|^\s*in\b).*§|\bfor\b((?!\bin\b).)*§|(\bdo|\{)\s*\|[^|]*§|->[^{]*§/,
    // One of a list that started above, as parameters do.
    /^([^(]*,)?[\s*&]*§\s*[,)|]|^[\s*&]*§$/,
  ),
}
