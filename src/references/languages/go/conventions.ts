import type { Conventions } from '../../../model/conventions.js'

export const GO_CONVENTIONS: Conventions = {
  // A receiver, as it is written: `func (l *List) Init()`.
  respellName: (name) => name.replace(/^(?:func )?(\([^()]+\)) /, '$1.'),
  // A union of types in a constraint.
  unnamed: /^~| \| /,
  leadIn: /^(type|var|const) ?\($/,
}
