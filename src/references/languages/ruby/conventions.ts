import type { Conventions } from '../../../model/conventions.js'

export const RUBY_CONVENTIONS: Conventions = {
  respellName: (name) => name.replace(/^(def )?self\./, ''),
  respellOwner: (owner) => owner.replace(/(^|\.|::)(<< ?self|self|<Class:\w+>)$/, '').replace(/^#<Class:(.+)>$/, '$1'),
  sigil: /^[@$]+/,
  // The tags are those of `Point = Struct.new(…)` and the like.
  otherKinds: { method: ['alias'], 'holds a class': ['class', 'struct'], 'holds a module': ['module'] },
  blockComment: [/^=begin\b/, /^=end\b.*/],
}
