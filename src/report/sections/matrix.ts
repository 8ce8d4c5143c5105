import { splitId } from '../../model/metric.js'
import { groupBy } from '../../model/order.js'

/** The metrics of the form `family.key` that share their keys. */
export interface Matrix {
  families: string[]
  /** Those for which some family has a figure. */
  keys: string[]
  has(id: string): boolean
}

/** The family with most keys decides which there are. `shown` are the ids that have a figure. */
export function matrixOf(ids: readonly string[], shown: readonly string[]): Matrix {
  const parts = ids.map(splitId).filter(({ key }) => key !== '')
  const byFamily = [...groupBy(parts, ({ family }) => family)]
  const [largest] = byFamily.toSorted(([, a], [, b]) => b.length - a.length)
  const allKeys = largest ? largest[1].map(({ key }) => key) : []
  const families = byFamily.filter(([, members]) => members.every(({ key }) => allKeys.includes(key))).map(([family]) => family)
  return {
    families,
    keys: allKeys.filter((key) => families.some((family) => shown.includes(`${family}.${key}`))),
    has: (id) => id.includes('.') && families.includes(splitId(id).family),
  }
}
