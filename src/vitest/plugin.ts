import type { Plugin } from 'vitest/config'
import { isInside, packageFile, shownPath, toPosix } from '../system/paths.js'
import { tellThreadsOfDebugger } from '../system/process/debugger.js'
import { audienceOf } from './audience.js'
import { type RecallOptions, resolveSettings } from './options.js'
import { narrowForCommand, reachesAProject } from './projects.js'
import { RecallReporter } from './reporter/reporter.js'
import { runFolderOf } from './run-folder.js'

/** Finds the recall files, gives them their settings, and adds the recall reporter beside the user's own. */
export function recall(options: RecallOptions = {}): Plugin {
  return {
    name: 'vitest-recall',
    config({ test }) {
      if (test?.projects && !reachesAProject(test.projects)) {
        process.stderr.write(
          "vitest-recall: with `test.projects`, a plugin of the root config may reach none of them. Put recall() in one project's `plugins`.\n",
        )
      }
      // Run by Node itself even when linked: Vite's module runner would slow the scoring several times.
      const ours = new RegExp(
        `^${toPosix(packageFile('dist/')).replace(/[^\w/]/g, (character) => (/[ -~]/.test(character) ? `\\${character}` : character))}`,
      )
      return { test: { server: { deps: { external: [ours] } } } }
    },
    async configureVitest({ vitest, project }) {
      const { config } = project
      const picksChanged = Boolean(vitest.config.changed || vitest.config.related)
      const listsInputs = picksChanged || vitest.config.watch
      const settings = {
        ...resolveSettings(options, config.root),
        listsInputs,
        audience: audienceOf(vitest),
        runFolder: runFolderOf(vitest),
      }
      config.include = [...new Set([...config.include, ...settings.include])]
      // A downloaded corpus has tests of its own.
      if (isInside(config.root, settings.cacheDir)) {
        config.exclude = [
          ...config.exclude,
          `${shownPath(config.root, settings.cacheDir).replace(/[()[\]{}*?!+@|]/g, '\\$&')}/**`,
        ]
      }
      tellThreadsOfDebugger()
      project.provide('recall', settings)
      narrowForCommand(vitest, project, settings.include)
      // Here and not in `config`, where it would replace the default reporter and vanish under --reporter.
      const { reporters } = vitest.config
      const shared = reporters.find((each) => each instanceof RecallReporter && each.settings.floors === settings.floors)
      const reporter = shared instanceof RecallReporter ? shared : new RecallReporter(vitest, settings)
      if (!shared) reporters.push(reporter)
      reporter.projects.push(project)
      if (picksChanged) await (await import('./changed.js')).pickChanged(project, settings)
    },
  }
}
