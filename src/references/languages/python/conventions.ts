import { bindsBy } from '../../../identity/binds.js'
import type { Conventions } from '../../../model/conventions.js'

export const PYTHON_CONVENTIONS: Conventions = {
  openEnded: true,
  binds: bindsBy(
    // An assignment, also to one of several names.
    /§[)\]]*\s*(,[\w\s,.*§()[\]]*)?([-+*/%&|^@:]|\/\/|\*\*|<<|>>)?=(?!=)/,
    // An annotation or a key.
    /(^|[({,;*])\s*['"]?§['"]?\s*:/,
    /\b(def|import|global|nonlocal|case)\b.*§|\bfor\b((?!\bin\b).)*§|\bas\b[\w\s,*([]*§|\blambda\b[^:]*§/,
    // One of a list that started above, as parameters do.
    /^\s*\(?([^(]*,)?[\s*([]*§\s*([,)\]#\\]|$)/,
  ),
}
