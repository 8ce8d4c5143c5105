import { flooredSuites, readStored } from '../../gate/floors/store.js'
import { versionPrefix } from '../../gate/verdict/versions.js'
import { own } from '../../model/order.js'
import { defaultReference, factoryName, languageIds } from '../../references/catalog.js'
import { quietContext } from '../../system/context.js'
import { recordCommand } from '../../system/packages/workspace.js'
import type { Settings } from '../../vitest/settings.js'
import { withParser } from '../chosen-references.js'

/** One step of a workflow. */
export type Step = { uses: string; with?: Record<string, string>; env?: Record<string, string> } | { run: string }

interface Toolchain {
  /** The languages whose default reference needs it. */
  languages: string[]
  /** For where neither the floors nor this machine name a version. */
  usual: string
  steps(version: string): Step[]
}

const NEWEST_CLANG_OF_UBUNTU = 19

const major = (version: string) => versionPrefix(version, 1)
const minor = (version: string) => versionPrefix(version, 2)
const exact = (version: string) => versionPrefix(version, 3)
const action = (uses: string, inputs: Record<string, string>): Step[] => [{ uses, with: inputs }]
const apt = (packages: string): Step => ({ run: `sudo apt-get update && sudo apt-get install -y ${packages}` })
const java = (version: string) => action('actions/setup-java@v6', { distribution: 'temurin', 'java-version': version })

// By the reference's name, as floors have it. Parsers from npm come with the project's own install, and the runner has pwsh.
const TOOLCHAINS: Record<string, Toolchain> = {
  clang: {
    languages: ['c', 'cpp', 'objc'],
    usual: '19',
    steps: (version) => [
      Number(major(version)) > NEWEST_CLANG_OF_UBUNTU
        ? { run: `curl -fsSLO https://apt.llvm.org/llvm.sh && sudo bash llvm.sh ${major(version)} && rm llvm.sh` }
        : apt(`clang-${major(version)} libclang1-${major(version)}`),
      { run: `echo /usr/lib/llvm-${major(version)}/bin >> "$GITHUB_PATH"` },
    ],
  },
  cpython: {
    languages: ['python'],
    usual: '3.13',
    steps: (version) => action('actions/setup-python@v7', { 'python-version': minor(version) }),
  },
  dart: { languages: ['dart'], usual: '3.12.1', steps: (version) => action('dart-lang/setup-dart@v1', { sdk: exact(version) }) },
  elixir: {
    languages: ['elixir'],
    usual: '1.19',
    // Each release of Elixir is built for only three of Erlang.
    steps: (version) =>
      action('erlef/setup-beam@v1', {
        'elixir-version': minor(version),
        'otp-version': Number(minor(version).split('.')[1]) >= 17 ? '27' : '25',
      }),
  },
  go: {
    languages: ['go'],
    usual: '1.26',
    steps: (version) => action('actions/setup-go@v7', { 'go-version': minor(version), cache: 'false' }),
  },
  // Before javac, whose JDK then wins if both are needed.
  kotlinc: { languages: ['kotlin'], usual: '2', steps: () => java('17') },
  javac: { languages: ['java'], usual: '21', steps: (version) => java(major(version)) },
  php: {
    languages: ['php'],
    usual: '8.5',
    steps: (version) => action('shivammathur/setup-php@v2', { 'php-version': minor(version) }),
  },
  protoc: { languages: ['protobuf'], usual: '3.21.12', steps: protocSteps },
  r: { languages: ['r'], usual: '4.5', steps: (version) => action('r-lib/actions/setup-r@v2', { 'r-version': minor(version) }) },
  ripper: { languages: [], usual: '3.4', steps: (version) => action('ruby/setup-ruby@v1', { 'ruby-version': minor(version) }) },
  roslyn: {
    languages: ['csharp'],
    usual: '5',
    steps: (version) => [
      {
        uses: 'actions/setup-dotnet@v6',
        // Roslyn 4 came with the SDKs 6 to 9, and Roslyn 5 with the SDK 10.
        with: { 'dotnet-version': major(version) === '4' ? '9.0.x' : '10.0.x' },
        // The reference takes the newest SDK of an installation, and the runner's own has several.
        env: { DOTNET_INSTALL_DIR: '/home/runner/recall-dotnet' },
      },
    ],
  },
  rustc: { languages: ['rust'], usual: '1.95.0', steps: (version) => [{ run: `rustup default ${exact(version)}` }] },
  // After rustc, as these are parts of its toolchain.
  'rust-analyzer': { languages: [], usual: '1.95.0', steps: () => [{ run: 'rustup component add rust-analyzer rust-src' }] },
  shfmt: {
    languages: ['shell'],
    usual: '3.12.0',
    steps: (version) => [
      { run: `go install mvdan.cc/sh/v3/cmd/shfmt@v${exact(version)} && echo "$HOME/go/bin" >> "$GITHUB_PATH"` },
    ],
  },
  swift: {
    languages: ['swift'],
    usual: '6.0',
    steps: (version) => action('swift-actions/setup-swift@v2', { 'swift-version': minor(version) }),
  },
}

/** The steps that install what the suites call and the floors name, in the versions that the floors cover. */
export async function toolchainsOf(
  suiteTexts: readonly string[],
  settings: Settings,
): Promise<{ steps: Step[]; problems: string[] }> {
  const calls = (name: string) => suiteTexts.some((text) => new RegExp(`\\b${name}\\((?!\\{ embedded: true)`).test(text))
  const versions = new Map<string, string>()
  for (const language of languageIds().filter((each) => calls(factoryName(each)))) {
    const here = await withParser(await defaultReference(language), quietContext(settings), async (parser) => parser)
    const [name, toolchain] = Object.entries(TOOLCHAINS).find(([, { languages }]) => languages.includes(language)) ?? []
    if (name && toolchain) versions.set(name, 'name' in here && here.name === name ? here.version : toolchain.usual)
    else if ('name' in here) versions.set(here.name, here.version)
  }
  if (calls('rust') && (calls('codeGraph') || calls('lookups'))) versions.set('rust-analyzer', '')
  const stored = flooredSuites(settings).map((suite) => readStored(settings, suite))
  for (const { reference, recordedOn } of stored.flatMap(({ floors }) => floors.sets)) {
    const toolchain = own(TOOLCHAINS, reference)
    if (toolchain) versions.set(reference, recordedOn ?? versions.get(reference) ?? toolchain.usual)
  }
  // Floors are kept by the analyzer's version, which is that of its toolchain unless it was released on its own.
  const analyzer = versions.get('rust-analyzer')
  if (analyzer?.startsWith('1.')) versions.set('rustc', analyzer)
  const steps = Object.entries(TOOLCHAINS).flatMap(([name, toolchain]) => {
    const version = versions.get(name)
    return version === undefined ? [] : toolchain.steps(version)
  })
  const problems = stored.flatMap(({ file, floors }) => {
    const references = floors.sets.map(({ reference }) => reference)
    if (!references.includes('apple-clang') || references.includes('clang')) return []
    return `${file} has floors only for Apple's Clang, which Linux does not have. Put LLVM's first on PATH (brew install llvm), run \`${recordCommand()}\`, and write the workflow anew.`
  })
  return { steps: calls('ctags') ? [...steps, apt('universal-ctags')] : steps, problems }
}

// What calls itself 3.21.12 was released as 21.12, and later versions dropped the 3.
function protocSteps(version: string): Step[] {
  const release = major(version) === '3' ? exact(version).replace(/^3\.(?=21\.)/, '') : minor(version)
  const url = `https://github.com/protocolbuffers/protobuf/releases/download/v${release}/protoc-${release}-linux-x86_64.zip`
  return [
    { run: `curl -fsSL -o "$RUNNER_TEMP/protoc.zip" ${url}` },
    { run: 'unzip -q "$RUNNER_TEMP/protoc.zip" -d "$RUNNER_TEMP/protoc" && echo "$RUNNER_TEMP/protoc/bin" >> "$GITHUB_PATH"' },
  ]
}
