import { z } from 'zod'
import { validate } from '../../model/validate.js'
import type { Repo } from '../population.js'
import { type PopulationOptions, populationOptionsSchema, type RepoPopulation } from '../population.js'

/** Runs the tool once for each source, in a scratch copy where it may write. What it returns depends on the track. */
export function perRepo<Answer>(
  run: (repo: Repo) => Answer | Promise<Answer>,
  options: PopulationOptions = {},
): RepoPopulation<Answer> {
  validate(z.function(), run, 'perRepo()')
  return { type: 'perRepo', run, options: validate(populationOptionsSchema, options, 'perRepo() options') }
}
