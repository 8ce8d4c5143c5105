import type { Conventions } from '../../../model/conventions.js'

export const CSHARP_CONVENTIONS: Conventions = {
  respellName: (name, owner) => name.replace(/^\.c?ctor\b/, () => owner).replace(/`\d+/g, ''),
  respellOwner: (owner) => owner.replace(/`\d+/g, ''),
  // The language server protocol has no kind for a record or a delegate, and the compiler makes a method of a local function.
  otherKinds: { record: ['struct'], function: ['method'], delegate: ['method', 'function'] },
  leadIn: /^#\s*if/,
}
