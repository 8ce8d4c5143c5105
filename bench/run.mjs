// Runs each benchmark in a process of its own, one at a time: `npm run bench`, or `npm run bench -- scip`.
import { fileURLToPath } from 'node:url'
import { execa } from 'execa'

const ALL = ['extraction', 'graph', 'findings', 'references', 'clang', 'scip', 'updates', 'release']
const asked = process.argv.slice(2)
const unknown = asked.find((name) => !ALL.includes(name))
if (unknown) {
  console.error(`There is no benchmark ${unknown}. There are: ${ALL.join(', ')}.`)
  process.exit(2)
}

for (const name of asked.length > 0 ? asked : ALL) {
  console.log(`\n== ${name}`)
  const { failed } = await execa(process.execPath, [fileURLToPath(new URL(`${name}.mjs`, import.meta.url))], {
    stdio: 'inherit',
    reject: false,
  })
  if (failed) process.exitCode = 1
}
