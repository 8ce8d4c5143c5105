import { segments } from '../../refs/ref.js'
import type { ReadName } from './identify.js'

export function nameReader(_language: string): ReadName {
  return (given) => {
    const [name = given, owner] = segments(given).reverse()
    return { name, owner }
  }
}
