import type { Reporter, SerializedError, TestModule, TestProject, TestRunEndReason, TestSpecification, Vitest } from 'vitest/node'
import { forgetBuilds } from '../run-folder.js'
import { progressFolder, type Settings } from '../settings.js'
import { holdBackAnnotations } from './annotations.js'
import { type ProgressDisplay, progressDisplay } from './progress.js'
import { type Watcher, watchInputs } from './watch.js'
import type { LastMeasured } from './watch-screen.js'

/** Stands beside the user's reporters. There is one for each floors folder, however many projects share it. */
export class RecallReporter implements Reporter {
  readonly isRecallReporter = true
  readonly projects: TestProject[] = []
  readonly #lastMeasured: LastMeasured = new Map()
  readonly #watcher: Watcher | undefined
  readonly #progress: ProgressDisplay
  #specifications: readonly TestSpecification[] = []
  #endedModules: TestModule[] = []
  #annotateFailedTests: Reporter['onTestRunEnd']
  #isCancelled = false
  #isFinished = false
  #hasMeasured = false

  constructor(
    readonly vitest: Vitest,
    readonly settings: Settings,
  ) {
    this.#watcher = vitest.config.watch ? watchInputs(vitest, settings) : undefined
    this.#progress = progressDisplay(progressFolder(settings))
  }

  async onInit(): Promise<void> {
    if (process.env.GITHUB_ACTIONS) this.#annotateFailedTests = await holdBackAnnotations(this.vitest)
  }

  onTestRunStart(specifications: readonly TestSpecification[]): void {
    this.#specifications = specifications
    this.#endedModules = []
    this.#isCancelled = false
    this.#isFinished = false
    this.#progress.start()
    forgetBuilds(this.vitest)
    this.#watcher?.started(specifications)
    // Loaded while the workers measure. `vitest list` and the like never pay for it.
    void this.#load().catch(() => {})
  }

  onTestModuleQueued(): void {
    // Not at the run's start, after which Vitest drops these listeners.
    this.vitest.onCancel(() => {
      this.#isCancelled = true
    })
  }

  async onTestModuleEnd(module: TestModule): Promise<void> {
    this.#watcher?.finished(module)
    const { changed, related } = this.vitest.config
    if (changed || related) (await import('../changed.js')).noteInputs(module, this.settings)
    if (!this.settings.audience.isVsCode) return
    // VS Code shows what is printed only until Vitest tells it that the run has ended.
    this.#endedModules.push(module)
    const isLast = this.#endedModules.length === this.#specifications.length
    if (isLast && !this.#isCancelled) await this.#finish(this.#endedModules, 'passed')
  }

  async onTestRunEnd(
    modules: readonly TestModule[],
    errors: readonly SerializedError[],
    reason: TestRunEndReason,
  ): Promise<void> {
    this.#progress.stop()
    const isStale = this.#watcher?.ended()
    // An IDE ends an empty run on every save.
    const isEmpty = modules.length === 0 && this.vitest.config.watch
    try {
      if (!isStale && !isEmpty && !this.#isFinished) await this.#finish(modules, reason)
    } finally {
      await this.#annotateFailedTests?.(modules, errors, reason)
    }
  }

  async #finish(all: readonly TestModule[], reason: TestRunEndReason): Promise<void> {
    const { vitest, projects } = this
    this.#isFinished = true
    // Read now, since the vitest-recall command adds its request after the plugin has run.
    const settings = projects[0]?.getProvidedContext().recall ?? this.settings
    if (settings.request.job) return
    const modules = all.filter(({ project }) => projects.includes(project))
    const [{ finishRun }, { announce }, { watchedIn }] = await this.#load()
    const facts = { vitest, settings, projects, specifications: this.#specifications, modules, reason }
    const finished = await finishRun(facts, this.#hasMeasured)
    const { report } = finished
    if (report) this.#hasMeasured = true
    const hasScreen = report && vitest.config.watch && !settings.audience.isVsCode
    announce(finished, facts, hasScreen ? watchedIn(report, modules, this.#lastMeasured) : [])
    if (finished.failures.length > 0) process.exitCode = 1
  }

  #load() {
    return Promise.all([import('./finish.js'), import('./print.js'), import('./watch-screen.js')])
  }
}
