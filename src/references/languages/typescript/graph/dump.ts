import { createRequire } from 'node:module'
import { text } from 'node:stream/consumers'
import { toPosix } from '../../../../system/paths.js'
import type { Compiler } from '../compiler.js'
import { bindProject } from './bind-project.js'
import { projectsOf } from './projects.js'

const compiler = createRequire(`${process.argv[2]}/`)('./') as Compiler
const paths = (await text(process.stdin)).split('\0').map(toPosix)
const files = paths.slice(0, paths.indexOf(''))
const others = paths.slice(files.length).filter(Boolean)

for (const project of projectsOf(compiler, { root: toPosix(process.env.RECALL_SOURCE_ROOT ?? ''), files, others })) {
  for (const answer of bindProject(compiler, project)) {
    await new Promise((written) => process.stdout.write(`${JSON.stringify(answer)}\n`, written))
  }
}
