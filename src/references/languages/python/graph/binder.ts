import { Unmeasured } from '../../../../model/errors.js'
import type { RunContext } from '../../../../system/context.js'
import { findPeer } from '../../../../system/packages/peer.js'
import type { Binder, RejectedFile } from '../../../graph/contract.js'
import { runGraphHelper } from '../../../graph/helper.js'
import { helperFile } from '../../../toolchain.js'
import { findPython } from '../find.js'
import { bindFiles, questionsAbout } from './bind-files.js'
import { importProbe } from './imports.js'
import { askPyright } from './pyright.js'
import type { FileSites } from './sites.js'

/** CPython's `ast` finds the sites, and pyright says where each name is defined. */
export async function pythonBinder(options: { command?: string; embedded?: boolean }, context: RunContext): Promise<Binder> {
  if (options.embedded) throw new Unmeasured('a graph needs CPython itself: install it, and leave `embedded` out')
  const pyright = findPeer(context.root, 'pyright', '>=1.1.400')
  const python = await findPython(options.command, context)
  const helper = { command: python.command, args: [...python.flags, '-X', 'utf8', helperFile('python/graph/sites.py')] }
  return {
    name: 'pyright',
    version: pyright.version,
    tier: 'de-facto',
    inputs: ['**/*.{py,pyi}'],
    cacheKey: python.version,
    async bind(job) {
      const answers = (await runGraphHelper(helper, job)) as (FileSites | RejectedFile)[]
      const rejected = answers.filter((answer) => 'error' in answer)
      const parsed = answers.filter((answer) => 'calls' in answer)
      const probes = parsed.map(importProbe)
      const questions = [...questionsAbout(parsed), ...probes.flatMap((probe) => probe.questions)]
      job.context.progress(`pyright is binding ${questions.length} names`)
      const definitions = await askPyright(pyright.folder, job, new Map(probes.map(({ file, text }) => [file, text])), questions)
      return [...rejected, ...bindFiles(parsed, definitions)]
    },
  }
}
