import { bindsBy } from '../../../identity/binds.js'
import type { Conventions } from '../../../model/conventions.js'

export const PHP_CONVENTIONS: Conventions = {
  otherKinds: {
    // The language server protocol has no kind for a trait.
    trait: ['interface'],
    'holds a function': ['function', 'method'],
  },
  // Any mention may create a variable, as an argument by reference does. Then a property that is set, and a key.
  binds: bindsBy(/\$§(?!\s*(\??->|::))/, /(->|::\$)§_*\s*(\?\?)?=(?!=)/, /§['"]\s*=>/),
}
