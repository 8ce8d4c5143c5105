import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test, vi } from 'vitest'
import { folderWith } from '../../../test/support/context.js'
import { measured } from '../../../test/support/measurements.js'
import { SOURCE_LINE_COLUMN } from '../../model/measurement.js'
import { buildReport } from '../../report/build.js'
import { resolveSettings } from '../options.js'
import { announce } from './print.js'

test.for([true, false])('the job summary quotes the corpus only with embedSource: %s', (embedSource) => {
  const root = folderWith()
  vi.stubEnv('GITHUB_ACTIONS', 'true').stubEnv('GITHUB_STEP_SUMMARY', join(root, 'summary.md'))
  onTestFinished(() => vi.unstubAllEnvs())
  const measurement = measured({ lib: { of: 2, missed: ['total'] } })
  measurement.tables = [{ title: 'Samples', columns: ['name', SOURCE_LINE_COLUMN], rows: [['total', 'total(secret)']] }]
  const report = buildReport({ profile: 'fast', environment: {}, measured: [{ measurement }], unmeasured: [] })
  const vitest = { config: { reporters: [] }, logger: { outputStream: { write() {} } } }
  const settings = { ...resolveSettings({}, root), embedSource }
  announce({ report, notes: [], warnings: [], failures: [], suites: [] }, { vitest, settings })
  const summary = readFileSync(join(root, 'summary.md'), 'utf8')
  expect(summary).toContain('total')
  expect(summary.includes('secret')).toBe(embedSource)
})
