import type { Conventions } from '../../../model/conventions.js'
import { JVM_CONVENTIONS } from '../jvm/conventions.js'

export const KOTLIN_CONVENTIONS: Conventions = {
  ...JVM_CONVENTIONS,
  // The members of an unnamed companion belong to its class.
  respellOwner: (owner) => JVM_CONVENTIONS.respellOwner(owner).replace(/(\.|::)Companion$/, ''),
  unnamed: /^companion object$/,
  otherKinds: { object: ['class'], enum: ['enum'], annotation: ['annotation'] },
}
