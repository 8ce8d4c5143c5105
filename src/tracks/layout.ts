/** How a track's metrics are grouped and drawn. A name here is a metric's id, or the family of ids such as `recall.class`. */
export interface Layout {
  /** The figures that stand for a population in the overview. Each is the first of its names that has a value, or the `weakest`, summed. */
  headline: { label: string; names: readonly string[]; weakest?: boolean }[]
  /** The share of the files that a population holds. It stands beside the population's name. */
  coverage?: string
  /** What a terminal shows when it has many suites to print. Without `coverage`, each family is summed. */
  brief?: readonly string[]
  /** Their findings are not the fault of a place in a file, or repeat others, so they do not rank files. */
  secondary?: readonly string[]
  /** How findings are marked in annotated source. */
  marks?: Record<string, Mark>
}

export type Mark = 'miss' | 'invention' | 'position'
