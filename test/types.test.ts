import { cpSync } from 'node:fs'
import { join, posix, relative } from 'node:path'
import ts from 'typescript'
import { beforeAll, expect, inject, test } from 'vitest'
import { projectRoot } from './support/context.js'
import { examples } from './support/docs.js'
import { project } from './support/project.js'
import { rubyClass } from './support/shop.js'

// The public API. Adding to it is for ever, and removing from it is a major version.
const EXPORTS = {
  index: {
    values:
      'agreement codeGraph dir editTraps extraction generated git lookups manifests measure npm perFile perRepo release resolution supplyChain updates',
    types: `AnswerRecord Arm Definition Dependency EndRef ExecOutput ExtractionAnswer Extractor Facts FileInput FilePopulation GeneratedSource GraphAnswer
      Lookups ManifestSource McpClient Measured Ref Repo RepoPopulation SkipCandidate SkipRule Source Suite SupplyChainAnswer Updatable`,
  },
  plugin: { values: 'recall', types: 'RecallOptions' },
  references: {
    values: `astro c cpp csharp css dart defineReference dockerfile elixir gdscript go graphql html java javascript kotlin lua
      markdown objc php pipeline powershell properties protobuf python r ruby rust scala scip shell sql svelte swift terraform
      toml typescript typescriptReact vueSfc xml yaml`,
    types: 'Conventions Parsed Parser Reference ReferenceDefinition ScipReference',
  },
  tools: {
    values: 'answers command ctags lspDefinitions lspSymbols scipDefinitions treeSitterTags',
    types: 'LocationPopulation SavedAnswers',
  },
}

const { folder } = inject('installed')
const installed = join(folder, 'node_modules/vitest-recall')
const blocks = examples()
let app
let program

// One compiler run, in a project that has only the tarball and Vitest: none of our dev dependencies or optional peers.
beforeAll(async () => {
  app = project({ 'lib/shop.rb': rubyClass('Shop', 1, 4) })
  app.remove('vitest.config.js')
  await app.cli(['init', 'ruby', 'lua'])
  await app.cli(['init', 'python', '--updates'])
  cpSync(join(projectRoot, 'fixtures/api'), join(app.root, 'api'), { recursive: true })
  cpSync(join(projectRoot, 'suites'), join(app.root, 'own'), { recursive: true })
  cpSync(join(projectRoot, 'fixtures/doc-modules'), join(app.root, 'stubs'), { recursive: true })
  for (const { page, line, code } of blocks) {
    // Padded, so that an error has its line in the page. A module of the reader's is the stub of the same name.
    const stubbed = code.replace(/(from |import\()'\.\.?\/(?:[^']*\/)?([^'/]+)'/g, "$1'../stubs/$2'")
    app.write({ [`docs/${posix.basename(page)}.${line}.ts`]: '\n'.repeat(line) + stubbed })
  }
  const { options, fileNames } = ts.parseJsonConfigFileContent(
    {
      compilerOptions: {
        target: 'ES2023',
        lib: ['ES2023'],
        module: 'NodeNext',
        moduleDetection: 'force',
        strict: true,
        noUncheckedIndexedAccess: true,
        verbatimModuleSyntax: true,
        declaration: true,
        types: ['node'],
        // One of our own suites borrows from ../build.
        rootDirs: [app.root, projectRoot],
      },
    },
    ts.sys,
    app.root,
  )
  program = ts.createProgram(fileNames, options, { ...ts.createCompilerHost(options), getCurrentDirectory: () => app.root })
})

test.for([
  ['right uses of the API compile, and wrong ones do not', 'api'],
  ["this project's own suites compile", 'own'],
  ['the suites that init writes compile', 'suites'],
])('%s', ([, name]) => {
  expect(errorsIn(join(app.root, name), { emit: true })).toEqual([])
})

// An example that imports a module of the reader's, such as '../src/extract.js', needs fixtures/doc-modules/extract.ts.
test('every TypeScript example in the docs is a module that compiles', () => {
  expect(filesIn(join(app.root, 'docs'))).toHaveLength(blocks.length)
  expect([...errorsIn(join(app.root, 'docs')), ...errorsIn(join(app.root, 'stubs'))]).toEqual([])
})

test('our declarations compile without skipLibCheck, and need no optional peer or @types package but that of Node', () => {
  expect(errorsIn(installed)).toEqual([])
})

test.for(Object.keys(EXPORTS))('the exports of %s are pinned', async (entry) => {
  const [values, types] = [EXPORTS[entry].values, EXPORTS[entry].types].map((names) => names.split(/\s+/))
  const specifier = entry === 'index' ? 'vitest-recall' : `vitest-recall/${entry}`
  const { stdout, stderr } = await app.start(['-e', `import('${specifier}').then((all) => console.log(Object.keys(all).join()))`])
  expect(stdout.split(','), stderr).toEqual(values)
  const checker = program.getTypeChecker()
  const module = checker.getSymbolAtLocation(program.getSourceFile(join(installed, `dist/${entry}.d.ts`)))
  expect(
    checker
      .getExportsOfModule(module)
      .map(({ name }) => name)
      .sort(),
  ).toEqual([...values, ...types].sort())
})

function filesIn(parent) {
  const files = program.getSourceFiles().filter(({ fileName }) => !relative(parent, fileName).startsWith('..'))
  expect(files.length, `files in ${parent}`).toBeGreaterThan(0)
  return files
}

/** With `emit`, also what would keep a user from writing declaration files. */
function errorsIn(parent, { emit = false } = {}) {
  const diagnostics = filesIn(parent).flatMap((file) => [
    ...program.getSyntacticDiagnostics(file),
    ...program.getSemanticDiagnostics(file),
    ...(emit ? program.getDeclarationDiagnostics(file) : []),
  ])
  const host = { getCurrentDirectory: () => parent, getCanonicalFileName: (name) => name, getNewLine: () => '\n' }
  return [...program.getOptionsDiagnostics(), ...diagnostics].map((each) => ts.formatDiagnostic(each, host).trim())
}
