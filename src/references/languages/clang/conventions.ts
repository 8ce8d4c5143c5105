import type { Conventions } from '../../../model/conventions.js'

export const CLANG_CONVENTIONS: Conventions = {
  respellName: (name) =>
    name
      // A selector: `-[Cart(Money) add:to:]` or `-add:to:`.
      .replace(/^[-+] ?\[(\w+)\S* (.+)\]$/, '$1.$2')
      .replace(/^[-+] ?(?=\w)/, '')
      // An operator without its keyword.
      .replace(/^(?=[^\p{L}\p{N}_]+$)/u, 'operator'),
  unnamed: /^using namespace /,
  otherKinds: {
    // A struct is a class. These are also the tags of a typedef, as in `typedef struct { … } Point`.
    struct: ['struct', 'class'],
    union: ['union', 'struct', 'class'],
    enum: ['enum'],
    'enum-member': ['enum'],
    macro: ['function'],
    // The language server protocol has no kind for it.
    concept: ['interface', 'type'],
  },
  leadIn: /^#\s*if/,
}
