import { join } from 'node:path'
import { expect, test } from 'vitest'
import { folderWith } from '../../../test/support/context.js'
import { run } from '../../system/process/run.js'
import { cloneProblems } from './clone.js'

async function problemsWith(devDependencies, files = {}) {
  const inProject = Object.entries({ 'package.json': `\uFEFF${JSON.stringify({ devDependencies })}`, 'in.tgz': '', ...files })
  const root = folderWith({ 'out.tgz': '', ...Object.fromEntries(inProject.map(([path, text]) => [`my tool/${path}`, text])) })
  await run('git', ['init', '--quiet'], { cwd: join(root, 'my tool') })
  return cloneProblems(join(root, 'my tool'))
}

test.for(['file:in.tgz', './in.tgz', '^0.2.0', 'git+https://example.invalid/recall.git#v1'])(
  '%s survives a clone',
  async (spec) => {
    expect(await problemsWith({ 'vitest-recall': spec }, { 'package-lock.json': '' })).toEqual([])
  },
)

test.for([
  ['file:../out.tgz', {}, /out\.tgz, which a clone does not have.*npm install -D vitest-recall@\.\/out\.tgz$/],
  ['../out.tgz', { 'pnpm-lock.yaml': '' }, /pnpm add -D vitest-recall@\.\/out\.tgz$/],
  ['file:deleted.tgz', {}, /deleted\.tgz, which a clone does not have/],
  ['link:..', {}, /Put its `npm pack` into this folder/],
  ['file:in.tgz', { '.gitignore': '*.tgz' }, /git add --force in\.tgz$/],
  ['^0.2.0', { '.gitignore': '*.json', 'package-lock.json': '' }, /git ignores package-lock\.json/],
  [undefined, {}, /does not list vitest-recall/],
])('%s with %j does not', async ([spec, files, problem]) => {
  expect(await problemsWith({ 'vitest-recall': spec }, files)).toEqual([expect.stringMatching(problem)])
})

test('any other package from outside the repository stops the install too', async () => {
  expect(await problemsWith({ 'vitest-recall': '0.2.0', parser: 'file:../out.tgz' })).toEqual([
    expect.stringMatching(/^parser is/),
  ])
})
