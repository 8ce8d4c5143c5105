import { join } from 'node:path'
import { Unmeasured } from '../../../../model/errors.js'
import type { Binder, BindJob } from '../../../graph/contract.js'
import { type Copy, withCopy } from '../../../graph/copy.js'
import { analyse } from './analysis.js'
import { bindFiles } from './bind-files.js'
import { writePackageConfigs } from './packages.js'

// Only the standard library can say what `abs` is called on.
const CANARY = 'void canary() { [1].first.abs(); }'

/** The SDK's analysis server says what each name is, how it is used and where it is declared. */
export function dartBinder({ command, version }: { command: string; version: string }): Binder {
  return {
    name: 'dart',
    version,
    tier: 'own',
    // Not analysis_options.yaml, which can load plugins and exclude files.
    inputs: ['**/*.dart', '**/pubspec.yaml'],
    cacheKey: '',
    bind: (job) => withCopy(job, (copy) => bind(command, job, copy)),
  }
}

async function bind(command: string, job: BindJob, copy: Copy): Promise<unknown[]> {
  const canary = join(job.root, 'vitest_recall_canary.dart')
  copy.write(canary, CANARY)
  const packages = writePackageConfigs(job, copy)
  const [known, ...analysed] = await analyse(command, { ...job, files: [canary, ...job.files] }, copy)
  if (!known?.targets.has(CANARY.indexOf('abs'))) {
    throw new Unmeasured(
      "the analysis server cannot read the Dart SDK's own libraries: install the whole SDK, with its lib folder",
    )
  }
  const rejected = analysed.flatMap(({ file, error }) => (error ? { file, error } : []))
  return [
    ...rejected,
    ...bindFiles(
      analysed.filter(({ error }) => !error),
      packages,
    ),
  ]
}
