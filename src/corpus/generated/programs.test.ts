import { join } from 'node:path'
import ts from 'typescript'
import { expect, test } from 'vitest'
import { folderWith, orSkip, writeTree } from '../../../test/support/context.js'
import { run } from '../../system/process/run.js'
import { addProject, programFor } from './codebase.js'
import { pascal, spell } from './names.js'
import { PRINTERS } from './printers.js'
import { callablesIn, isLocal } from './program.js'

// Every callable adds its own random weight to what its callees return. So if a language bound one call otherwise than the
// truth says, or ran one that the truth lacks, the total would differ.
const N = 7

const named = (files, ending) => files.filter((file) => file.endsWith(ending))

const native =
  (compiler, extension, declaration, call) =>
  async ({ exec, write, files }) => {
    write({ [`run.${extension}`]: `#include <stdio.h>\n${declaration}\nint main(void) { printf("%d", ${call}(${N})); }\n` })
    await exec(compiler, ['-Wall', '-Werror', '-o', 'run', `run.${extension}`, ...named(files, `.${extension}`)])
    return exec('./run')
  }

/** Each prints what `entry` in the module `main` returns for N. */
const RUNNERS = {
  javascript: ({ exec, main }) =>
    exec(process.execPath, ['-e', `import('./src/${main}.js').then((main) => process.stdout.write(String(main.entry(${N}))))`]),
  typescript({ exec, root, files, main }) {
    const options = { strict: true, module: ts.ModuleKind.CommonJS, lib: ['lib.es5.d.ts'], types: [], skipLibCheck: true }
    const program = ts.createProgram(
      files.map((file) => join(root, file)),
      options,
    )
    expect(ts.getPreEmitDiagnostics(program).map(({ messageText }) => messageText)).toEqual([])
    program.emit()
    return exec(process.execPath, ['-p', `String(require('./src/${main}.js').entry(${N}))`])
  },
  python: ({ exec, project, main }) => exec('python3', ['-c', `from ${project}.${main} import entry; print(entry(${N}))`]),
  ruby: ({ exec, main }) => exec('ruby', ['-e', `require './lib/${main}'; print ${pascal(main)}.entry(${N})`]),
  php: ({ exec, project, main }) =>
    exec('php', ['-r', `require 'src/${main}.php'; echo \\${pascal(project)}\\${pascal(main)}\\entry(${N});`]),
  lua: ({ exec, main }) => exec('lua5.4', ['-e', `print(require("${main}").entry(${N}))`]),
  shell: ({ exec, main }) => exec('bash', ['-c', `source ./${main}.sh; sum=0; entry ${N}; echo $sum`]),
  elixir: ({ exec, files, main }) =>
    exec('elixir', [...files.flatMap((file) => ['-r', file]), '-e', `IO.puts(${pascal(main)}.entry(${N}))`], {
      ELIXIR_ERL_OPTIONS: '+fnu',
    }),
  go({ exec, write, project, main }) {
    write({
      'run.go': `package main\nimport ("fmt"; "example.com/${project}/${main}")\nfunc main() { fmt.Print(${main}.Entry(${N})) }\n`,
    })
    return exec('go', ['run', 'run.go'], { GOTOOLCHAIN: 'local', GOPROXY: 'off', GOFLAGS: '-buildvcs=false' })
  },
  async java({ exec, write, files, project, main }) {
    write({
      'Run.java': `class Run { public static void main(String[] a) { System.out.print(${project}.${pascal(main)}.entry(${N})); } }`,
    })
    await exec('javac', ['-encoding', 'UTF-8', '-d', 'out', 'Run.java', ...files])
    return exec('java', ['-cp', 'out', 'Run'])
  },
  async rust({ exec, write, main }) {
    write({ 'src/run.rs': `include!("lib.rs");\nfn main() { print!("{}", ${main}::entry(${N})); }\n` })
    await exec('rustc', ['--edition', '2021', 'src/run.rs'])
    return exec('./run')
  },
  dart({ exec, write, main }) {
    write({ 'run.dart': `import 'lib/${main}.dart';\nvoid main() { print(entry(${N})); }\n` })
    return exec('dart', ['--suppress-analytics', 'run', 'run.dart'])
  },
  c: native('gcc', 'c', 'int entry(int);', 'entry'),
  cpp: (project) => native('g++', 'cpp', `namespace ${project.main} { int entry(int); }`, `${project.main}::entry`)(project),
}

test.for(Object.keys(RUNNERS))('%s compiles the program, and binds every call as the truth says', async (language, { skip }) => {
  const modules = programFor(language, 'small', 1)
  const { project } = modules[0]
  const main = { project, name: `${project}_main`, folders: [], members: [] }
  const visible = callablesIn(modules.flatMap(({ members }) => members)).filter((each) => !each.hidden && !isLocal(each))
  const name = spell(['entry'], PRINTERS[language].style)
  const entry = { is: 'callable', name, module: main, members: [], calls: visible.map((to) => ({ to })), weight: 1 }
  main.members.push(entry)
  const codebase = { files: new Map(), definitions: [], calls: [], ghosts: [] }
  const truths = addProject(codebase, language, '.', [...modules, main])

  const weights = new Map([...truths].map(([member, truth]) => [truth, member.weight]))
  const value = (truth, n) =>
    codebase.calls
      .filter(({ from }) => from === truth && n > 0)
      .reduce((sum, { to }) => sum + value(to, n - 1), n + weights.get(truth))

  const root = folderWith(Object.fromEntries(codebase.files))
  const exec = (command, args = [], env = {}) => run(command, args, { cwd: root, env })
  const place = {
    root,
    project,
    main: main.name,
    files: [...codebase.files.keys()],
    exec,
    write: (files) => writeTree(root, files),
  }
  const { stdout } = await orSkip(skip, RUNNERS[language](place))
  expect(Number(stdout)).toBe(value(truths.get(entry), N))
})
