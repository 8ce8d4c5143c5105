import type { Reporter, TestModule, TestProject, TestRunEndReason, TestSpecification, Vitest } from 'vitest/node'
import type { Settings } from '../settings.js'
import type { Memory } from './finish.js'
import { type Watcher, watchInputs } from './watch.js'

/** Stands beside the user's reporters. There is one for each floors folder, however many projects share it. */
export class RecallReporter implements Reporter {
  readonly isRecallReporter = true
  readonly projects: TestProject[] = []
  readonly #memory: Memory = { runs: 0, measurements: new Map() }
  readonly #watcher: Watcher | undefined
  #specifications: readonly TestSpecification[] = []

  constructor(
    readonly vitest: Vitest,
    readonly settings: Settings,
  ) {
    this.#watcher = vitest.config.watch ? watchInputs(vitest, settings) : undefined
  }

  onTestRunStart(specifications: readonly TestSpecification[]): void {
    this.#specifications = specifications
    this.#watcher?.started(specifications)
    // Loaded while the workers measure. `vitest list` and the like never pay for it.
    void this.#load().catch(() => {})
  }

  async onTestModuleEnd(module: TestModule): Promise<void> {
    this.#watcher?.finished(module)
    const { changed, related } = this.vitest.config
    if (changed || related) (await import('../changed.js')).noteInputs(module, this.settings)
  }

  async onTestRunEnd(all: readonly TestModule[], _errors: unknown, reason: TestRunEndReason): Promise<void> {
    const { vitest, projects } = this
    const isStale = this.#watcher?.ended()
    // Read now, since the vitest-recall command adds its request after the plugin has run.
    const settings = projects[0]?.getProvidedContext().recall ?? this.settings
    // An IDE ends an empty run on every save.
    if (settings.request.job || isStale || (all.length === 0 && vitest.config.watch)) return
    const modules = all.filter(({ project }) => projects.includes(project))
    const [{ finishRun }, { announce }] = await this.#load()
    const facts = { vitest, settings, projects, specifications: this.#specifications, modules, reason }
    const finished = await finishRun(facts, this.#memory)
    announce(finished, facts)
    if (finished.failures.length > 0) process.exitCode = 1
  }

  #load() {
    return Promise.all([import('./finish.js'), import('./print.js')])
  }
}
