// The real code of each language, and the language's own check of it.
import { fileURLToPath } from 'node:url'
import { PINS } from '../../build/cli/init/corpora.js'
import { dir } from '../../build/corpus/dir.js'
import { git } from '../../build/corpus/git.js'
import { npm } from '../../build/corpus/npm.js'

const TSC = fileURLToPath(new URL('../../node_modules/typescript/bin/tsc', import.meta.url))

const reactNative = { npm: 'react-native@0.86.3' }

// Where `init` has no corpus, or one that is too small or needs a dependency to be checked.
const CORPORA = {
  ...PINS,
  cpp: { ...PINS.cpp, include: ['{include,table}/**'], exclude: ['**/*_test.cc'] },
  dart: { ...PINS.dart, include: ['pkgs/http2/lib/**'] },
  dockerfile: { github: 'nodejs/docker-node', commit: 'f27d936f7d7ccdeec25cd2de33584c1a841f561d' },
  html: { npm: 'npm@10.9.2', include: ['docs/**'] },
  java: { github: 'google/gson', commit: '9835b6f90192f79cdf5300c528fc6212455fb6c1', include: ['gson/src/main/**'] },
  pipeline: { ...PINS.dart, include: ['.github/**'] },
  properties: reactNative,
  scip: { ...PINS.typescript, include: ['src/**/*.ts'] },
  swift: { github: 'Alamofire/Alamofire', commit: '7595cbcf59809f9977c5f6378500de2ad73b7ddb', include: ['Source/**'] },
  terraform: { github: 'terraform-aws-modules/terraform-aws-vpc', commit: '82d1929e669efef4e2ad00611b8a68e7a56e049c' },
  toml: reactNative,
  xml: reactNative,
  yaml: { npm: '@readme/oas-examples@8.2.2' },
}

// The packages' own configs have options that TypeScript 6 refuses before it checks anything.
const compilerOptions = { strict: true, skipLibCheck: true, target: 'es2022', module: 'preserve', types: [] }

const tsc = (options) => ({
  written: () => ({ 'tsconfig.json': JSON.stringify({ compilerOptions: { ...compilerOptions, ...options } }) }),
  check: () => [[process.execPath, TSC, '--noEmit']],
})
const eachFile = (...command) => ({ check: (files) => files.map((file) => [...command, file]) })
const clang = (...flags) => ({
  beside: ['**/*.h'],
  check: (files) => [['clang', '-fsyntax-only', '-w', ...flags, ...files.filter((file) => !file.endsWith('.h'))]],
})

/**
 * - `options`: the reference's.
 * - `check(files, scratch)`: commands that only check. They run in a copy of the selected files, with those that match `beside`
 *   and those that `written(name)` gives. Kotlin, Scala, C# and Elixir can only be compiled, and `go vet` downloads modules.
 * - `warmsUp`: the check reads the system's modules only once on a machine, so its first run is not counted.
 * - `ofCheck`: the most times the check's time that the graph may take. Ten copies of the code are then bound too.
 */
const DETAILS = {
  c: clang(),
  cpp: { ...clang('-DLEVELDB_PLATFORM_POSIX', '-I.', '-Iinclude'), options: { flags: ['-DLEVELDB_PLATFORM_POSIX'] } },
  dart: {
    written: (name) => ({ 'pkgs/http2/pubspec.yaml': `name: ${name}\n` }),
    check: (_, scratch) => [['dart', '--suppress-analytics', 'analyze', '--no-fatal-warnings', `--cache=${scratch}/dart`]],
    ofCheck: 2,
  },
  java: { check: (files) => [['javac', '-proc:none', '-XDshould-stop.ifError=FLOW', '-XDshould-stop.ifNoError=FLOW', ...files]] },
  javascript: tsc({ allowJs: true, checkJs: true }),
  lua: eachFile('luac', '-p'),
  php: eachFile('php', '-l'),
  python: { check: () => [['pyright']] },
  ruby: eachFile('ruby', '-c'),
  rust: {
    written: (name) => ({ 'Cargo.toml': `[package]\nname = "${name}"\nedition = "2021"\n[features]\nstd = []\n` }),
    check: () => [['rustc', 'src/lib.rs', '--test', '--edition=2021', '--cfg=feature="std"', '--emit=metadata', '-Awarnings']],
    ofCheck: 2,
  },
  scip: { options: { run: ['scip-typescript', 'index', '--no-progress-bar', 'src/tsconfig.base.json'] } },
  shell: eachFile('bash', '-n'),
  swift: {
    check: (files, scratch) => [
      ['swiftc', '-typecheck', '-wmo', '-suppress-warnings', '-module-cache-path', `${scratch}/swift`, ...files],
    ],
    warmsUp: true,
    ofCheck: 2,
  },
  typescript: { ...tsc(), ofCheck: 1.5 },
  typescript_react: tsc({ jsx: 'preserve' }),
}

export function caseOf(language) {
  if (!CORPORA[language]) throw new Error(`There is no real code for ${language}. Add some to bench/references/cases.mjs.`)
  return { language, corpus: CORPORA[language], ...DETAILS[language] }
}

export function sourceOf({ npm: spec, github, commit, folder, include, exclude }) {
  if (folder) return dir(folder)
  return spec ? npm(spec, { include, exclude }) : git(`https://github.com/${github}`, { commit, include, exclude })
}
