import { bindsBy } from '../../../identity/binds.js'
import type { Conventions } from '../../../model/conventions.js'

export const GO_CONVENTIONS: Conventions = {
  // A receiver, as it is written: `func (l *List) Init()`.
  respellName: (name) => name.replace(/^(?:func )?(\([^()]+\)) /, '$1.'),
  // A union of types in a constraint.
  unnamed: /^~| \| /,
  leadIn: /^(type|var|const) ?\($/,
  binds: bindsBy(
    /§[\w\s,§]*:=|\b(var|const)[\s(]+([\w§]+,\s*)*§/,
    // A parameter or a result, which stands before its type.
    /(\bfunc\b.*[(,]|^[^(]*,|^\s*\)\s*\(([^(]*,)?|^)\s*§(,\s*[\w§]+)*\s+([\w*§]|\.\.\.|<-)/,
    // One of a group, and a key.
    /^\s*([\w§]+,\s*)*§(,\s*[\w§]+)*\s*(=|,?$|\/\/)|(^|[{,])\s*"?§"?:/,
  ),
}
