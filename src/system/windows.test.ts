import { join } from 'node:path'
import { expect, test } from 'vitest'
import { folderWith } from '../../test/support/context.js'
import { isFoundByWindows } from './windows.js'

test('a command is looked for in the working folder and on Path, with each of PATHEXT', () => {
  const root = folderWith({ 'npm bin/tool.CMD': '', 'npm bin/script.PS1': '', 'own.EXE': '', 'build/made.EXE': '' })
  const env = { Path: `${join(root, 'gone')};"${join(root, 'npm bin')}"`, PATHEXT: '.EXE;.CMD' }
  const commands = ['tool', 'tool.CMD', 'own', 'build/made', join(root, 'build/made'), 'script', 'made', './tool']
  expect(commands.filter((command) => !isFoundByWindows(command, root, env))).toEqual(['script', 'made', './tool'])
})
