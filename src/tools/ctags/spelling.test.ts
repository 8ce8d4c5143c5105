import { expect, test } from 'vitest'
import { spellingOfTag } from './spelling.js'

test.for([
  ['C#', 'IList.Add', 'Farm.Box', { name: 'Add', owner: 'Farm.Box' }],
  ['C++', 'operator ==', 'Box', { name: 'operator==', owner: 'Box' }],
  ['C++', 'operator new', 'Box', { name: 'operator new', owner: 'Box' }],
  ['Kotlin', 'create', 'farm.Box.Companion', { name: 'create', owner: 'farm.Box' }],
  ['Kotlin', 'walk', 'TravelCompanion', { name: 'walk', owner: 'TravelCompanion' }],
  ['Kotlin', 'Companion', 'farm.Box', undefined],
  ['Kotlin', '<lambda>', 'farm.main', undefined],
  ['Kotlin', '\u0013;mV\u0005', 'farm.main', undefined],
  ['Lua', 'M.util:run', undefined, { name: 'run', owner: 'M.util' }],
  ['Lua', 'run', 'M', { name: 'run', owner: 'M' }],
  ['PHP', 'sweep', 'Farm\\Rake', { name: 'sweep', owner: 'Farm.Rake' }],
  ['PHP', 'run', 'start::AnonymousClass57e66ffc0100', { name: 'run', owner: 'start' }],
])('%s: %s in %s', ([language, name, scope, expected]) => {
  expect(spellingOfTag(language, name, scope)).toEqual(expected)
})
