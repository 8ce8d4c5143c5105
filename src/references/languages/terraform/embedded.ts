// Runs in a process of its own: the package sets the globals `require` and `fs`, which the tool under test would see.
import { basename } from 'node:path'
import type * as Hcl from '@cdktf/hcl2json'
import { messageOf } from '../../../model/errors.js'
import { serveText } from '../../serve.js'
import { definitionsOf } from './definitions.js'

const { parse } = (await import(process.argv[2] ?? '')) as typeof Hcl

await serveText((source, path) => parse(basename(path), source).then(definitionsOf, (error) => ({ error: messageOf(error) })))
