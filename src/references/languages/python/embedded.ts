// Runs dump.py on Pyodide, in a process of its own: a deep expression can kill the whole instance.
import { readFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import type { loadPyodide } from 'pyodide'
import { messageOf } from '../../../model/errors.js'
import type { Parsed } from '../../contract.js'
import { serve } from '../../serve.js'

const [pyodideUrl = '', dumper = ''] = process.argv.slice(2)
const pyodide = await ((await import(pyodideUrl)) as { loadPyodide: typeof loadPyodide }).loadPyodide()
for (const name of ['dump.py', 'bindings.py', 'header_tags.py', 'signature.py'])
  pyodide.FS.writeFile(name, readFileSync(join(dirname(dumper), name)))
pyodide.runPython('import dump, json, warnings; warnings.simplefilter("ignore")')

await serve((path) => {
  try {
    pyodide.FS.writeFile('input', readFileSync(path))
  } catch (error) {
    return { error: messageOf(error), reason: 'unreadable' }
  }
  return JSON.parse(pyodide.runPython('json.dumps(dump.dump(b"input"))')) as Parsed
})
