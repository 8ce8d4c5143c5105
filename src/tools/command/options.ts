import type { PopulationOptions } from '../population.js'

export interface CommandOptions extends PopulationOptions {
  /** Added to the program's environment. */
  env?: Record<string, string>
}
