import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { folderWith, orSkip, testContext } from '../../../test/support/context.js'
import { stubEnv } from '../../../test/support/faults.js'
import { figures, scoreOn } from '../../../test/support/toy.js'
import { command } from '../../tools/command/population.js'
import { openWorkspace } from '../../tools/per-repo/repo.js'

const TRAP = 'raise SystemExit("the corpus ran")'
const CORPUS = { 'json.py': TRAP, 'tool.py': TRAP, 'sibling.py': TRAP, 'lib/tool.py': TRAP, 'a.toy': 'class A' }
const TOOL = `import json, sys
for file in sys.argv[1:]: print(json.dumps({"file": file, "name": "A", "kind": "class"}))`

async function repoIn(root) {
  const workspace = await openWorkspace({ name: 'corpus', root: folderWith(CORPUS), files: [] }, testContext({ root }))
  onTestFinished(workspace.close)
  return workspace.repo
}

test("command() with -m runs the project's module and watches it, and a relative PYTHONPATH starts there", async ({ skip }) => {
  for (const [path, env] of [['tool.py'], ['lib/tool.py', { PYTHONPATH: 'lib' }]]) {
    const root = folderWith({ [path]: TOOL })
    const watched = []
    const context = { root, watch: (each) => watched.push(each) }
    const score = await orSkip(skip, scoreOn(CORPUS, command('python3', ['-m', 'tool'], { env }), {}, context))
    expect(figures(score)).toMatchObject({ 'recall.class': '1/1', errors: 0 })
    if (!env) expect(watched).toContain(join(root, path))
  }
})

test('however Python is started it imports nothing of the copy, and a script still has its siblings', async ({ skip }) => {
  const root = folderWith({
    'scripts/main.py': 'import json, sibling',
    'scripts/sibling.py': 'print("sibling")',
    'site/sitecustomize.py': 'print("own sitecustomize")',
  })
  const { exec } = await repoIn(root)
  const python = async (args, options) => (await orSkip(skip, exec('python3', args, options))).stdout.trim()
  const code = 'import json; print(json.dumps(1))'
  expect(await python(['-c', code])).toBe('1')
  expect(await python(['-'], { input: code })).toBe('1')
  expect(await python(['-c', `import subprocess, sys; subprocess.run([sys.executable, '-c', '${code}'])`])).toBe('1')
  expect(await python([join(root, 'scripts/main.py')])).toBe('sibling')
  expect(await python(['-m', 'main'], { cwd: join(root, 'scripts') })).toBe('sibling')
  expect(await python(['-c', ''], { env: { PYTHONPATH: join(root, 'site') } })).toBe('own sitecustomize')
})

test('a relative search path that was inherited starts at the project', async () => {
  stubEnv({ NODE_PATH: 'lib' })
  const { exec } = await repoIn(folderWith({ 'lib/tool.js': 'console.log("mine")' }))
  expect((await exec(process.execPath, ['-e', 'require("tool")'])).stdout).toBe('mine\n')
})
