import { join } from 'node:path'
import { expect, test } from 'vitest'
import { orSkip, projectRoot, scoreOf } from '../../../test/support/context.js'
import { figures, scoreOn } from '../../../test/support/toy.js'
import { dir } from '../../corpus/dir.js'
import { c, java, javascript, php, python, typescriptReact } from '../../references.js'
import { extractionTrack } from '../../tracks/extraction/track.js'
import { ctags } from './population.js'

function scoreCase(name, reference, options) {
  const corpus = dir(join(projectRoot, 'fixtures/conventions', name))
  return scoreOf(extractionTrack({ reference, corpus, populations: { ctags: ctags(options) } }))
}

test('is asked for prototypes where the reference counts them, unless `args` says otherwise', async ({ skip }) => {
  expect(figures(await orSkip(skip, scoreCase('prototypes', c())))['recall.function']).toBe('2/2')
  expect(figures(await scoreCase('prototypes', c(), { args: ['--kinds-C=-p'] }))['recall.function']).toBe('1/2')
})

test('a language that it has no parser for is said to be unread, and its files are not held', async ({ skip }) => {
  const score = await orSkip(skip, scoreCase('ctags-unread', typescriptReact()))
  expect(figures(score).files).toBe('0/1')
  expect(score.notes).toContainEqual({ text: expect.stringContaining('ctags reads no .tsx files'), warning: true })
  const mapped = await scoreCase('ctags-unread', typescriptReact(), { args: ['--map-TypeScript=+.tsx'] })
  expect(figures(mapped)).toMatchObject({ files: '1/1', 'recall.function': '1/1' })
})

test("reads a file as the reference's language whatever its name, unless `args` choose", async ({ skip }) => {
  const files = { 'macros.py': 'def run():\n    pass\n', 'bin/tool': 'def main():\n    pass\n' }
  const options = { reference: python({ files: ['**/*.py', 'bin/*'] }) }
  expect(figures(await orSkip(skip, scoreOn(files, ctags(), options)))['recall.function']).toBe('2/2')
  expect(figures(await scoreOn(files, ctags({ args: ['--language-force=auto'] }), options)).files).toBe('1/2')
})

test('holds a file that defines nothing, and passes on last lines', async ({ skip }) => {
  const files = { 'a.py': 'def run():\n    pass\n', 'empty.py': '', 'comment.py': '# Nothing yet\n' }
  const score = await orSkip(skip, scoreOn(files, ctags({ args: ['--extras='] }), { reference: python() }))
  expect(figures(score)).toMatchObject({ files: '3/3', spans: '1/1' })
})

test('a PHP member with no modifier is public, and a constant is not held to one', async ({ skip }) => {
  const source = '<?php\nclass A {\n  private const B = 1;\n  function c() {}\n  private function d() {}\n}\n'
  const score = await orSkip(skip, scoreOn({ 'a.php': source }, ctags(), { reference: php() }))
  expect([score.findings, figures(score).visibility]).toEqual([[], '2/2'])
})

test('a function that it lists as a constant needs no parameters', async ({ skip }) => {
  const source = 'function a(x) {}\nconst b = (x) => x;\nvar c = function (x) {};\n'
  const score = await orSkip(skip, scoreOn({ 'a.js': source }, ctags(), { reference: javascript() }))
  expect([score.findings.map(({ name }) => name), figures(score).parameters]).toEqual([[], '2/2'])
})

test('is held to the visibility of members, and not of the class around them', async ({ skip }) => {
  const files = { 'A.java': 'public enum A {\n  ONE;\n  A() {}\n  public void run() {}\n}\n' }
  const { findings } = await orSkip(skip, scoreOn(files, ctags(), { reference: java() }))
  expect(findings.map(({ name, detail }) => `${name}: ${detail}`)).toEqual(['A.A: listed as public, is private'])
})
