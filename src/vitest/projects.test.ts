import { expect, test } from 'vitest'
import { reachesAProject } from './projects.js'

test.for([
  { projects: [{ test: {} }], on4: false, on5: true },
  { projects: ['packages/*', { extends: true }], on4: true, on5: true },
  { projects: [{ extends: false }], on4: false, on5: false },
  { projects: ['packages/*'], on4: false, on5: false },
])('a root plugin reaches one of $projects: $on4 on Vitest 4, $on5 on 5', ({ projects, on4, on5 }) => {
  expect([reachesAProject(projects, '4.1.12'), reachesAProject(projects, '5.1.2')]).toEqual([on4, on5])
})
