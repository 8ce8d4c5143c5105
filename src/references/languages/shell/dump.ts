// shfmt prints a tree only for its standard input, so each file takes a process. Several of these helpers start them side by side.
import { run } from '../../../system/process/run.js'
import { serveText } from '../../serve.js'
import { shellDefinitions } from './definitions.js'

const [shfmt = 'shfmt'] = process.argv.slice(2)

await serveText(async (source) => {
  // Always as Bash: scripts that say `#!/bin/sh` often use its syntax.
  const { stdout, stderr, exitCode } = await run(shfmt, ['--to-json', '-ln=bash'], { input: source, reject: false })
  if (exitCode === 0) return shellDefinitions(JSON.parse(stdout))
  const [, line, problem] = /^(?:<standard input>:)?(\d+):\d+: (.*)/.exec(stderr) ?? []
  return line ? { error: `line ${line}: ${problem}` } : { error: stderr, reason: 'parser crashed' }
})
