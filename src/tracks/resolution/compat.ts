import { type Locator, locator, NOWHERE, plainCounting } from '../../references/scip/positions.js'
import type { Encoding } from '../../references/scip/scip.js'

/** Positions as pi-codeindex reads them. With no declared encoding, it keeps those on which all three agree. */
export function harnessLocator(text: string, declared: Encoding | undefined): Locator {
  if (declared) return locator(text, plainCounting(declared))
  // Only ASCII is one unit in UTF-8 and in UTF-16, so where these two agree, UTF-32 does too.
  const bytes = locator(text, plainCounting('utf-8'))
  const units = locator(text, plainCounting('utf-16'))
  return (line, column) => {
    const offset = units(line, column)
    return offset === bytes(line, column) ? offset : NOWHERE
  }
}
