import { Command, CommanderError, InvalidArgumentError, Option } from 'commander'
import { isRecallError, isUnmeasured } from '../model/errors.js'
import { packageVersion } from '../system/packages/package-version.js'
import { complain, EXIT, type ExitCode } from './output.js'

const EXIT_CODES = `
Exit codes:
  0  done, and nothing failed
  1  a test or check failed, a regression was found, or accept refused
  2  the command could not do its work: a wrong argument, an unreadable file, a missing plugin`

/** Runs the `vitest-recall` command. Each subcommand's code is loaded only when it is the one asked for. */
export async function main(args: readonly string[]): Promise<ExitCode> {
  let code: ExitCode = EXIT.ok
  const program = new Command('vitest-recall')
    .description('Scores a symbol extractor, repo map or code indexer against an authority, with floors as tests.')
    .version(packageVersion())
    .addHelpText('afterAll', EXIT_CODES)
    .showHelpAfterError('See vitest-recall --help.')
    .exitOverride()
  const action =
    <Args extends unknown[]>(load: () => Promise<(...args: Args) => Promise<ExitCode> | ExitCode>) =>
    async (...given: Args) => {
      code = await (await load())(...given)
    }
  const withConfig = (command: Command) =>
    command.option('-c, --config <file>', 'the Vitest config (default: vitest.recall.config.*, or else the usual one)')
  const withProfile = (command: Command) => withConfig(command).option('--profile <name>', 'the profile (default: fast)')

  withProfile(program.command('run').description('run the recall suites, and no other tests; other arguments go to Vitest'))
    .argument('[vitest arguments...]')
    .option('-u, --update', 'record floors and ledgers, or raise them; never lowers one')
    .option('--only <suite>', 'run only this suite; may be repeated', (suite: string, all: string[] = []) => [...all, suite])
    .option('--misses <n>', 'list this many findings of each metric', wholeNumber)
    .option('--no-index', 'leave out perRepo populations')
    .option('--require-reference', 'fail where floors are not enforced, or something with floors did not run')
    .allowUnknownOption()
    .action(action(async () => (await import('./run.js')).run))

  withProfile(program.command('watch').description('rerun the recall suites on each save; other arguments go to Vitest'))
    .argument('[vitest arguments...]')
    .allowUnknownOption()
    .action(action(async () => (await import('./watch.js')).watch))

  withProfile(
    program.command('accept').description('record what run -u refuses: known losses, a new corpus or rules, or a rename'),
  )
    .argument('[suite]')
    .option('--reason <text>', 'why a floor is lowered or removed; stored beside it', notBlank)
    .option('--lower', "also go below a floor for the tool's own losses, as a trade-off; needs --reason")
    .action(action(async () => (await import('./accept.js')).acceptSuites))

  withConfig(program.command('check').description('fail if a floor was lowered, narrowed or removed since a git ref'))
    .requiredOption('--base <git ref>', 'the commit to compare with, such as origin/main', notBlank)
    .option('--allow-lowered', 'pass the floors that accept --lower lowered')
    .action(action(async () => (await import('./check.js')).check))

  withProfile(program.command('explain').description("show each definition's outcome under its source line"))
    .argument('<suite>')
    .argument('[population]')
    .argument('[file]', 'without one, only what went wrong is shown, in all files')
    .option('--lost', 'show only the findings that the ledger lacks')
    .addOption(
      new Option('--keep <folder>', 'in an updates suite, keep the updated and the clean folder of each failing step').conflicts(
        'lost',
      ),
    )
    .option('--inspect-brk [[host:]port]', 'wait for a debugger before the suite runs')
    .action(action(async () => (await import('./explain.js')).explain))

  withProfile(
    program.command('shrink').description('cut a real file down to a few lines in which the tool still misses a definition'),
  )
    .argument('<suite>')
    .argument('[population]')
    .argument('[file]')
    .argument('[definition]', 'a name, Owner.name or line number (default: the first miss)')
    .option('--out <folder>', 'where the fixture is written', 'fixtures/shrunk')
    .action(action(async () => (await import('./shrink.js')).shrink))

  program
    .command('diff')
    .description('list what got worse from one report to another')
    .argument('<a.json>')
    .argument('<b.json>')
    .option('--misses <n>', 'list this many findings of each regression', wholeNumber, 60)
    .action(action(async () => (await import('./reports.js')).diff))

  program
    .command('render')
    .description("write a report's .md and .html from its JSON")
    .argument('<report.json>')
    .option('--out <folder>', "where they are written (default: the report's folder)")
    .option('--misses <n>', 'list this many findings of each metric in the Markdown', wholeNumber, 60)
    .action(action(async () => (await import('./reports.js')).render))

  program
    .command('scip')
    .description("score a resolver's saved answers against a SCIP index, with no suite or config")
    .argument('<repo>', 'the folder in which the indexer ran')
    .argument('<index.scip>')
    .argument('<answers.jsonl>')
    .addOption(new Option('--compat <harness>', "follow that harness's rules").choices(['pi-codeindex']))
    .addOption(
      new Option('--encoding <name>', 'for columns, where the index declares none').choices(['utf-8', 'utf-16', 'utf-32']),
    )
    .option('--threshold <score>', 'the least score that counts as high (default: 0.9)', finiteNumber)
    .option('--include <glob>', 'measure only these files; may be repeated', (glob: string, all: string[] = []) => [...all, glob])
    .option('--misses <n>', 'list this many findings of each metric', wholeNumber, 0)
    .action(action(async () => (await import('./scip.js')).evaluate))

  program
    .command('init')
    .description('write a first suite on pinned real code; overwrites nothing')
    .argument('[languages...]', 'the languages that your tool reads (default: those found here)')
    .option('--corpus <folder>', 'measure on a folder of your own instead')
    .option('--calls', 'write a suite for calls, imports and bases instead of definitions')
    .addOption(new Option('--updates', 'write a suite that compares an updated index with a clean one').conflicts('calls'))
    .option('--workflow', 'also write a GitHub workflow, and check that it can pass in a fresh clone')
    .option('--no-workflow', 'do not ask about one')
    .action(action(async () => (await import('./init/init.js')).init))

  withConfig(
    program.command('doctor').description('show each reference, its version, whether floors cover it, and what to install'),
  )
    .argument('[languages...]')
    .action(action(async () => (await import('./doctor.js')).doctor))

  try {
    await program.parseAsync(args, { from: 'user' })
    return code
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.ok : EXIT.misuse
    complain(isRecallError(error) || isUnmeasured(error) ? error.message : String(error instanceof Error ? error.stack : error))
    return EXIT.misuse
  }
}

function wholeNumber(value: string): number {
  if (!/^\d{1,9}$/.test(value)) throw new InvalidArgumentError('Give a whole number, such as 60.')
  return Number(value)
}

function finiteNumber(value: string): number {
  if (!value.trim() || !Number.isFinite(Number(value))) throw new InvalidArgumentError('Give a number, such as 0.9.')
  return Number(value)
}

function notBlank(value: string): string {
  if (!value.trim()) throw new InvalidArgumentError('It must not be empty.')
  return value.trim()
}
