import { posix } from 'node:path'
import type * as Vue from '@vue/compiler-sfc'
import type { ReferenceDefinition } from '../../../model/definition.js'
import type { Parsed, ParserInput } from '../../contract.js'
import { readScripts, withDeclared } from '../component/script.js'
import { definitionAt, TOP } from '../syntax/place.js'
import type { Compiler } from '../typescript/compiler.js'
import { vueDeclarations } from './declarations.js'

interface Element {
  tag?: string
  loc: { start: { line: number }; end: { line: number } }
  props?: { name: string; rawName?: string; value?: { content: string; loc: Element['loc'] } }[]
  children?: Element[]
}

export function parseVue(parse: typeof Vue.parse, compiler: Compiler, { source, path }: ParserInput): Parsed {
  const { descriptor, errors } = parse(source, { sourceMap: false })
  // A file with neither block is of no use to Vue, but its syntax is sound.
  const problem = errors.find(({ message }) => !message.startsWith('At least one <template> or <script>'))
  if (problem) return { error: `line ${('loc' in problem && problem.loc?.start.line) || 1}: ${problem.message}` }
  const blocks = [descriptor.script, descriptor.scriptSetup].filter((block) => block !== null)
  const scripts = readScripts(
    compiler,
    blocks.map(({ content, loc, lang }) => ({ content, line: loc.start.line, lang })),
  )
  if (!Array.isArray(scripts)) return scripts
  const typed = vueDeclarations(compiler, scripts)
  const outlets = slotsIn((descriptor.template?.ast?.children ?? []) as Element[])
  const inScripts = scripts.flatMap(({ definitions }) => definitions)
  const declared = typed.filter(({ kind }) => kind !== 'component')
  const named = typed.filter(({ kind }) => kind === 'component')
  const isEmpty = blocks.length === 0 && !descriptor.template
  return [...withDeclared(inScripts, declared), ...outlets, ...(isEmpty ? [] : components(named, { source, path }))]
}

// A component is its whole file. It goes by that file's name as well as by its `name`, and with no `name` it is debatable.
function components(named: ReferenceDefinition[], { source, path }: Pick<ParserInput, 'source' | 'path'>): ReferenceDefinition[] {
  const whole = { kind: 'component', headerLine: 1, endLine: source.trimEnd().split('\n').length }
  const aliases = namesByFile(path)
  if (named.length === 0) return aliases.map((name) => definitionAt(TOP, { ...whole, name, line: 1, debatable: true }))
  return named.map(({ name, line = 1 }) => ({ ...definitionAt(TOP, { ...whole, name, line }), aliases }))
}

// Vue names a component after its file, and templates also write `date-picker.vue` as `DatePicker`.
function namesByFile(path: string): string[] {
  const { name } = posix.parse(path)
  return [...new Set([name, name.replace(/(?:^|-)(\w)/g, (_, letter: string) => letter.toUpperCase())])]
}

// `<template #name>` fills another component's slot, and defines none.
function slotsIn(elements: readonly Element[]): ReferenceDefinition[] {
  return elements.flatMap(({ tag, props = [], loc, children = [] }) => {
    const computed = props.some(({ rawName }) => rawName === ':name' || rawName === 'v-bind:name')
    if (tag !== 'slot' || computed) return slotsIn(children)
    const written = props.find(({ name }) => name === 'name')?.value
    const name = written?.content || 'default'
    const lines = { line: (written?.loc ?? loc).start.line, headerLine: loc.start.line, endLine: loc.end.line }
    return [definitionAt(TOP, { name, kind: 'slot', ...lines, tags: { unnamed: !written } }), ...slotsIn(children)]
  })
}
