import { compose } from './compose.js'
import type { GeneratedLanguage, Tier } from './languages.js'
import { projectNoun } from './names.js'
import { type Printed, printHeader, printModule } from './print.js'
import type { Printer } from './printer.js'
import { PRINTERS } from './printers.js'
import { type CallForm, callablesIn, formOf, type Member, type Module, type Trap } from './program.js'
import { seeded } from './random.js'

/**
 * The reference of every score on generated code. Raise the minor version with any change to the bytes or the truth:
 * under a new major one, recorded floors would go unenforced instead of failing on the changed corpus.
 */
export const GENERATOR = { name: 'generator', version: '1.1' }

export interface Place {
  file: string
  line: number
}

export interface TrueDefinition extends Place {
  language: GeneratedLanguage
  name: string
  endLine: number
  /** Only a `callable` is scored. A `container` is a class, namespace or module, and a `filler` pads a very large file. */
  role: 'callable' | 'filler' | 'container'
  /** What tells it from others of its name in its file: `Cache.load`, `save/2`. */
  label: string
  parent?: TrueDefinition
  /** It is called on an instance. */
  method?: boolean
  /** Its prototype, in C and C++. */
  declared?: Place
  trap?: Trap
}

export interface TrueCall {
  from: TrueDefinition
  to: TrueDefinition
  line: number
  form: CallForm
  /** The line at which its receiver is constructed, if that is written as a call. */
  constructedAt?: number | undefined
  trap: Trap
}

export interface Codebase {
  /** Each file's text, by its path. */
  files: Map<string, string>
  definitions: TrueDefinition[]
  calls: TrueCall[]
  /** Names that only comments and strings seem to define. */
  ghosts: { file: string; name: string }[]
}

/** One project for each language and tier, in `<language>/<tier>/`. None depends on which others are asked for. */
export function generate(languages: readonly GeneratedLanguage[], tiers: readonly Tier[], seed: number): Codebase {
  const codebase: Codebase = { files: new Map(), definitions: [], calls: [], ghosts: [] }
  for (const language of languages) {
    for (const tier of tiers) addProject(codebase, language, `${language}/${tier}`, programFor(language, tier, seed))
  }
  return codebase
}

export function programFor(language: GeneratedLanguage, tier: Tier, seed: number): Module[] {
  return compose(projectNoun(language, tier), tier, PRINTERS[language], seeded(seed, language, tier))
}

/** Prints a program into `folder`, and returns what it recorded for each member. */
export function addProject(
  codebase: Codebase,
  language: GeneratedLanguage,
  folder: string,
  modules: Module[],
): Map<Member, TrueDefinition> {
  const printer = PRINTERS[language]
  const truths = new Map<Member, TrueDefinition>()
  const sites = new Map(modules.flatMap((module) => [...addModule(codebase, { language, folder, printer, truths }, module)]))
  for (const [path, text] of Object.entries(printer.extras?.(modules, modules[0]?.project ?? '') ?? {})) {
    codebase.files.set(`${folder}/${path}`, text)
  }
  for (const callable of callablesIn(modules.flatMap(({ members }) => members))) {
    const from = truths.get(callable)
    if (from && callable.decoy) codebase.ghosts.push({ file: from.file, name: callable.decoy.ghost })
    for (const call of callable.calls) {
      const to = truths.get(call.to)
      const site = sites.get(call)
      if (!from || !to || !site) throw new Error(`${callable.name} calls ${call.to.name}, which was not printed`)
      codebase.calls.push({ from, to, ...site, form: formOf(callable, call.to), trap: call.trap })
    }
  }
  return truths
}

interface Project {
  language: GeneratedLanguage
  folder: string
  printer: Printer
  truths: Map<Member, TrueDefinition>
}

function addModule(
  { files, definitions }: Codebase,
  { language, folder, printer, truths }: Project,
  module: Module,
): Printed['sites'] {
  const { header, indent } = printer
  const printed = printModule(module, printer)
  const pages = [
    { file: `${folder}/${printer.path(module)}`, ...printed },
    ...(header ? [{ file: `${folder}/${header.path(module)}`, ...printHeader(module, header, indent) }] : []),
  ]
  const [wrapper] = pages.map(({ file, text, wrappers }) => {
    files.set(file, text)
    let parent: TrueDefinition | undefined
    for (const { name, ...span } of wrappers) {
      parent = { language, file, ...span, name, label: name, role: 'container', parent }
      definitions.push(parent)
    }
    return parent
  })
  const record = (member: Member, parent: TrueDefinition | undefined) => {
    const [place, declared] = pages.flatMap(({ file, lines }) => {
      const span = lines.get(member)
      return span ? [{ file, ...span }] : []
    })
    if (!place) throw new Error(`The ${language} printer left out ${member.name}`)
    const truth: TrueDefinition = { language, ...place, name: member.name, ...describe(member), parent, declared }
    truths.set(member, truth)
    definitions.push(truth)
    for (const inner of member.members) record(inner, truth)
  }
  for (const member of module.members) record(member, wrapper)
  return printed.sites
}

function describe(member: Member): Pick<TrueDefinition, 'role' | 'label' | 'method' | 'trap'> {
  if (member.is === 'class') return { role: 'container', label: member.name }
  const owner = member.parent?.is === 'class' ? `${member.parent.name}.` : ''
  return {
    role: member.filler ? 'filler' : 'callable',
    label: `${owner}${member.name}${member.wide ? '/2' : ''}`,
    method: owner !== '',
    trap: member.trap,
  }
}
