import { expect, test } from 'vitest'
import { corpusPath } from './tool-path.js'

test.for([
  ['src/café.py', '/home/me/repo'],
  ['./src//café.py', '/home/me/repo'],
  ['lib/../src/café.py', '/home/me/repo'],
  ['src\\café.py', '/home/me/repo'],
  ['src/cafe\u0301.py', '/home/me/repo'],
  ['/home/me/repo/src/café.py', '/home/me/repo/'],
  ['/dépôt/src/café.py', '/de\u0301po\u0302t'],
  ['c:\\work\\src\\café.py', 'C:\\work'],
])('%s under %s is src/café.py', ([path, root]) => {
  expect(corpusPath(path, root)).toBe('src/café.py')
})

test.skipIf(process.platform === 'win32')('a file URL is decoded', () => {
  expect(corpusPath('file:///my%20repo/caf%C3%A9.py', '/my repo')).toBe('café.py')
})

test("a sibling that shares the root's first letters is outside it", () => {
  expect(corpusPath('/home/me/repo2/a.py', '/home/me/repo')).toBe('/home/me/repo2/a.py')
})
