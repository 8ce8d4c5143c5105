import { mkdtempSync } from 'node:fs'
import { join } from 'node:path'
import { create } from 'tar'
import { writeTree } from './context.js'

/** Writes `folder/name`, laid out as `npm pack` would: the package `tool` with a bin, unless `manifest` or `files` say otherwise. */
export function writeArchive(folder, name, manifest = {}, files = {}) {
  const staging = mkdtempSync(join(folder, 'staging-'))
  writeTree(join(staging, 'package'), {
    'package.json': JSON.stringify({ name: 'tool', version: '1.0.0', bin: 'cli.js', ...manifest }),
    'cli.js': "#!/usr/bin/env node\nconsole.log(require('./package.json').version)\n",
    ...files,
  })
  const file = join(folder, name)
  create({ file, cwd: staging, gzip: true, portable: true, sync: true }, ['package'])
  return file
}
