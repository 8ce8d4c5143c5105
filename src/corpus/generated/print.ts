import type { Block, Frame, Printer, Quote } from './printer.js'
import { type Call, type Callable, formOf, importsOf, type Member, type Module } from './program.js'

export interface Printed {
  text: string
  /** The line of each name, from 1, and the last line of its text. */
  lines: Map<Member, { line: number; endLine: number }>
  /** The line of each call, and that of the construction of its receiver. */
  sites: Map<Call, { line: number; constructedAt?: number | undefined }>
  wrappers: { name: string; line: number; endLine: number }[]
}

export function printModule(module: Module, printer: Printer): Printed {
  const page = newPage(printer.indent)
  const print = (member: Member) => {
    if (member.is === 'class') return page.members(member, printer.class?.(member), print)
    if (member.decoy) page.quote(printer.comment, decoyLines(member, printer))
    page.block(printer.callable(member), () => printBody(member, printer, page, print), member)
  }
  return page.file(printer.file(module, importsOf(module)), module.members, print)
}

export function printHeader(module: Module, header: NonNullable<Printer['header']>, indent: string): Printed {
  const page = newPage(indent)
  const print = (member: Member) => {
    if (member.is === 'class') page.members(member, header.class?.(member), print)
    else page.block([header.declare(member)], () => {}, member)
  }
  const visible = module.members.filter((member) => member.is === 'class' || !(member.hidden || member.filler))
  return page.file(header.file(module), visible, print)
}

function printBody(callable: Callable, printer: Printer, page: Page, print: (member: Member) => void): void {
  const { body } = printer
  for (const member of callable.members) print(member)
  if (callable.decoy) page.quote(printer.text, decoyLines(callable, printer))
  if (callable.wrapsProgram) page.write(printer.runProgram?.(callable.name))
  if (callable.calls.length === 0) {
    page.write(body.leaf(callable.weight))
    return
  }
  const printCalls = () => {
    for (const [index, call] of callable.calls.entries()) {
      const { to } = call
      const form = formOf(callable, to)
      const variable = `item${index}`
      const type = form === 'instance' && to.parent?.is === 'class' ? to.parent : undefined
      const instanceAt = type && printer.instance && page.write(printer.instance(variable, type, callable.module))
      const line = page.write(body.add(printer.callee(to, form, variable), to.wide ?? false))
      page.sites.set(call, { line, constructedAt: printer.constructsImplicitly ? undefined : instanceAt })
    }
  }
  const nest = (levels: number) => page.block(body.branch, levels > 1 ? () => nest(levels - 1) : printCalls)
  page.write(body.start(callable.weight))
  nest(callable.blocks ?? 1)
  page.write(body.finish)
}

// A definition that is never closed, so that counting braces through it goes wrong too.
function decoyLines(callable: Callable, printer: Printer): string[] {
  const { ghost = '', mention = '' } = callable.decoy ?? {}
  const [open] = printer.callable({ ...callable, name: ghost })
  return [open, ...[mention, callable.name].map((name) => printer.indent + printer.body.add(name, false))]
}

type Page = ReturnType<typeof newPage>

function newPage(indent: string) {
  const rows: string[] = []
  const lines: Printed['lines'] = new Map()
  const sites: Printed['sites'] = new Map()
  let depth = 0
  // Returns the line that the text starts on.
  const write = (text: string | undefined) => {
    const line = rows.length + 1
    for (const row of text ? text.split('\n') : []) rows.push(row && indent.repeat(depth) + row)
    return line
  }
  const block = ([open, close]: Block, content: () => void, member?: Member) => {
    const step = close === undefined ? 0 : 1
    const line = write(open)
    depth += step
    content()
    depth -= step
    write(close)
    if (member && open) lines.set(member, { line, endLine: rows.length })
  }
  const spaced = (members: readonly Member[], print: (member: Member) => void) => {
    for (const [index, member] of members.entries()) {
      if (index > 0) rows.push('')
      print(member)
    }
  }
  return {
    sites,
    write,
    block,
    members(owner: Member, around: Block | undefined, print: (member: Member) => void): void {
      block(around ?? [''], () => spaced(owner.members, print), owner)
    },
    quote({ open, line = (text) => text, close }: Quote, content: string[]): void {
      for (const text of [open, ...content.map(line), close]) write(text)
    },
    file({ head, wrappers = [], foot }: Frame, members: readonly Member[], print: (member: Member) => void): Printed {
      const named: Printed['wrappers'] = []
      const wrap = ([outer, ...inner]: typeof wrappers) => {
        if (!outer) return spaced(members, print)
        const line = rows.length + 1
        block(outer[1], () => wrap(inner))
        named.unshift({ name: outer[0], line, endLine: rows.length })
      }
      if (head.length > 0) rows.push(...head.flatMap((text) => text.split('\n')), '')
      wrap(wrappers)
      write(foot)
      return { text: `${rows.join('\n')}\n`, lines, sites, wrappers: named }
    },
  }
}
