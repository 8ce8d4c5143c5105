// Bundles the package into dist/. Every Vitest worker loads it afresh, and a few large files load much faster than hundreds
// of small ones. Nothing is minified, so stack traces keep their names. It runs after tsc, whose declarations it takes.
import glob from 'fast-glob'
import picomatch from 'picomatch'
import { build } from 'rolldown'
import { adapterIndex } from './bundle/adapter-index.mjs'
import { declarations } from './bundle/declarations.mjs'
import { licences } from './bundle/licences.mjs'

const PUBLIC = ['index', 'plugin', 'references', 'tools']

// What is started or loaded by its path, and so must keep it.
const BY_PATH = glob.sync(
  [
    'cli/bin.ts',
    'vitest/check-options.ts',
    'system/process/{watchdog,reaper}.ts',
    'tools/per-file/thread.ts',
    'references/languages/**/{helper,embedded,dump,ask-server}.ts',
  ],
  { cwd: 'src', ignore: ['references/languages/{jvm,go}/helper.ts'] },
)

// What a usual run loads together, in the order in which it is needed. A chunk holds these modules and all that they import,
// less what an earlier chunk holds. All else is split where it is imported dynamically.
const CHUNKS = {
  'for-threads': 'src/{model/errors,system/{files/text,process/loaded-scripts},tools/tool-failure}.ts',
  base: 'src/{model/order,system/{paths,limits,context,files/{hash,lines,tree},packages/workspace,process/debugger}}.ts',
  zod: 'node_modules/zod/v4/classic/schemas.js',
  plugin: 'src/vitest/plugin.ts',
  core: 'src/{model/{definition,finding,measurement,metric,release,suite-id,validate,wording},system/{cache/store,process/cleanup},references/catalog,report/render/plain,tracks/track,vitest/{carried,settings}}.ts',
  tracks:
    'src/{{tracks/*,release}/track,corpus/{dir,git,npm},corpus/*/source,tools/{per-file,per-repo}/population,tools/per-file/{threads,waiting-thread}}.ts',
  semver: 'node_modules/semver/functions/satisfies.js',
  languages: 'src/references/{languages/*/reference,scip/scip}.ts',
  picomatch: 'node_modules/picomatch/**',
  corpus: 'src/corpus/{load,select}.ts',
  extraction: 'src/tracks/extraction/session.ts',
  verdict: 'src/vitest/judge.ts',
  reporter: 'src/{vitest/reporter/{finish,print},report/files}.ts',
}

const groups = Object.entries(CHUNKS).map(([name, modules], index) => ({
  name,
  test: (id) => picomatch.isMatch(id, `**/${modules}`, { dot: true, windows: true }),
  priority: Object.keys(CHUNKS).length - index,
}))

const entries = [...PUBLIC, ...BY_PATH.sort().map((path) => path.replace(/\.ts$/, ''))]

await build({
  input: Object.fromEntries(entries.map((name) => [name, `src/${name}.ts`])),
  platform: 'node',
  checks: { ineffectiveDynamicImport: false, pluginTimings: false },
  preserveEntrySignatures: 'allow-extension',
  // Prism reads its WebAssembly from beside its own files.
  external: [/^vitest($|\/)/, '@ruby/prism'],
  resolve: { mainFields: ['module', 'main'] },
  // system/paths.ts finds the package's root two folders up, so chunks lie as deep as it does.
  output: {
    dir: 'dist',
    cleanDir: true,
    codeSplitting: { groups },
    chunkFileNames: 'chunks/[name]-[hash].js',
    minifyInternalExports: false,
    comments: { jsdoc: false },
  },
  plugins: [declarations(PUBLIC), licences(), adapterIndex()],
})

// The script of the HTML report, which the page holds inline.
await build({ input: 'src/report/page/main.ts', output: { file: 'dist/report/page.js', format: 'iife' } })
