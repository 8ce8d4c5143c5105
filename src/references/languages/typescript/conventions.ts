import type { Conventions } from '../../../model/conventions.js'

export const SCRIPT_CONVENTIONS: Conventions = {
  respellName: (name) => name.replace(/^<[gs]et>|^\([gs]et\) /, '').replace(/<constructor>$/, 'constructor'),
  respellOwner: (owner) => owner.replace(/\.prototype$/, ''),
  // A computed key, `export =`, and index, call and construct signatures.
  unnamed: /^(\[.*\]|\(\)|new\(\)|export=)$/,
  otherKinds: {
    // The language server protocol has no kind for an alias.
    type: ['variable'],
    // What JavaScript had for a class before it had the word.
    'constructor function': ['class'],
    'added to': ['class'],
    'holds a function': ['function', 'class'],
    'object literal': ['class', 'object'],
  },
}
