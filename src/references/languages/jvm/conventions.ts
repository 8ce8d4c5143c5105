import type { Conventions } from '../../../model/conventions.js'

/** Names as class files have them. */
export const JVM_CONVENTIONS = {
  respellName: (name, owner) => name.replace(/^<init>/, () => owner),
  // `Outer$Inner`, the anonymous `Outer$1`, and the `Outer$` of an object.
  respellOwner: (owner) => owner.replace(/(\$\d*)+$/, '').replace(/(?<=\w)\$(?=\w)/g, '.'),
} satisfies Conventions
