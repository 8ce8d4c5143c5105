import type * as Vue from '@vue/compiler-sfc'
import type { ReferenceDefinition } from '../../model/definition.js'
import { readScripts } from '../component/script.js'
import type { Parsed } from '../contract.js'
import { definitionAt, TOP } from '../syntax/place.js'
import type { Compiler } from '../typescript/compiler.js'
import { vueDeclarations } from './declarations.js'

interface Element {
  tag?: string
  loc: { start: { line: number } }
  props?: { name: string; rawName?: string; value?: { content: string; loc: Element['loc'] } }[]
  children?: Element[]
}

export function parseVue(parse: typeof Vue.parse, compiler: Compiler, source: string): Parsed {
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
  return [...scripts.flatMap(({ definitions }) => definitions), ...typed, ...outlets]
}

// `<template #name>` fills another component's slot, and defines none.
function slotsIn(elements: readonly Element[]): ReferenceDefinition[] {
  return elements.flatMap(({ tag, props = [], loc, children = [] }) => {
    const computed = props.some(({ rawName }) => rawName === ':name' || rawName === 'v-bind:name')
    if (tag !== 'slot' || computed) return slotsIn(children)
    const written = props.find(({ name }) => name === 'name')?.value
    const name = written?.content || 'default'
    const line = (written?.loc ?? loc).start.line
    return [definitionAt(TOP, { name, kind: 'slot', line, tags: { unnamed: !written } }), ...slotsIn(children)]
  })
}
