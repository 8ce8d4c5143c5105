import { posix } from 'node:path'
import { identifier as identifierOfFile } from '../../../identity/identify.js'
import type { Mention } from '../../../identity/names.js'
import type { Spelling } from '../../../model/conventions.js'
import { lastSegment } from '../../../model/definition.js'
import type { EndRef } from '../../refs/ref.js'
import { type Entities, type Entity, type Placed, TOP_LEVEL } from './entities.js'
import type { Words } from './text.js'

/** A ref, with what it may mean. */
export interface End {
  file: string
  /** Bare. */
  name: string
  /** The entity's own label where there is just one. */
  label: string
  line: number | undefined
  /** None if the file does not declare it, and several if the ref does not tell which. */
  candidates: Entity[]
  /** The declarations that fit its name and line best. Each overload and prototype is one. */
  declarations: Placed[]
  /**
   * It may mean what the compiler does not list: a function with no name, a local variable that is written at its line, or a
   * definition there in code that the compiler passes over.
   */
  unlisted?: 'nameless' | 'written' | 'unread' | undefined
}

/** A ref's path must be in the corpus's spelling. */
export interface Identifier {
  identify(ref: EndRef): End
  /** The same, but what is local or has no name, such as a callback, stands for the definition around it. */
  identifyCaller(ref: EndRef): End
}

const FILE_NAMES = new Set(['', '<module>', TOP_LEVEL, '<toplevel>', '<file>', '<global>'])
const CONSTRUCTOR_NAME = /(^|[.:#>])<?(constructor|new|(cl)?init|__init__|initialize|c?ctor)>?(\(.*)?$/
/** What tools make up for a function that has no name, such as `lambda$0`, `func1` and `GET /users`. */
const MADE_UP = /anon|lambda|closure|callback|arrow|^(func)?\d+$|[ /'"@]/i

export function identifier(entities: Entities, words: Words, spelling: Spelling): Identifier {
  const finders = new Map<string, ReturnType<typeof identifierOfFile<Placed>>>()
  const find = (file: string, name: string, line?: number) => {
    const finder = finders.get(file) ?? identifierOfFile(entities.declaredIn(file), spelling)
    finders.set(file, finder)
    return finder({ name, line })
  }

  const identify = (ref: EndRef): End => {
    const { file } = ref
    const [given, line] = [ref.name?.normalize('NFC') ?? '', ref.line ?? undefined]
    const itself = [entities.ofFile(file) ?? []].flat()
    const end = (name: string, declarations: Placed[], more: Entity[] = []) =>
      withCandidates({ file, name, line, declarations }, [...declarations.flatMap(({ id }) => entities.byId(id) ?? []), ...more])
    if (FILE_NAMES.has(given) || given === file || given === posix.basename(file)) return end(TOP_LEVEL, [], itself)

    const { mention, candidates, owner, place } = find(file, given, line)
    const { name } = mention
    const written = () => (line !== undefined && words.hasWord(file, name, line - 1, line + 1) ? 'written' : undefined)
    const ownerTypes = owner === 'wrong' ? typesNamed(mention, file, entities) : []
    const isAtHeader = place === 'header' || place === 'beside'
    const isOthers = !isAtHeader && ownerTypes.length > 0 && !inherits(ownerTypes, candidates, entities)
    const isUnread = !isAtHeader && line !== undefined && words.unreadMention(file, name, line - 1, line + 1) !== undefined
    if (isUnread) return { ...end(name, isOthers ? [] : candidates), unlisted: 'unread' }
    if (candidates.length > 0 && !isOthers)
      return { ...end(name, candidates), unlisted: place === 'elsewhere' && owner !== 'right' ? written() : undefined }
    // A module's name is also what its default export goes by.
    if (namesModule(given, file)) return end(name, find(file, 'default', line).candidates, itself)
    // An implicit constructor stands for its type.
    const types = CONSTRUCTOR_NAME.test(given) ? typesMeant(mention, file, line, entities) : []
    if (types.length > 0) return end(name, [], types)
    const isNameless = mention.isUnnamed || MADE_UP.test(given.replace(/(?<=\w)\(.*/, ''))
    return isNameless ? { ...end(given, []), unlisted: 'nameless' } : { ...end(isOthers ? given : name, []), unlisted: written() }
  }

  // What stands for a caller that the compiler does not list.
  const holdersOf = ({ file, name, line, unlisted }: End): Entity[] => {
    if (unlisted !== 'nameless' && unlisted !== 'written') return []
    const [around] = line === undefined ? [] : entities.around(file, line)
    if (!around || line === undefined) return [entities.ofFile(file) ?? []].flat()
    const body = around.declarations.find((each) => each.file === file && each.line < line && line <= each.endLine)
    // In a function a local variable is used further down, and a word in a string or a comment is not.
    const isStray = unlisted === 'written' && body?.kind === 'function' && !words.hasWord(file, name, line + 1, body.endLine)
    return isStray ? [] : [around]
  }

  const identifyCaller = (ref: EndRef): End => {
    const end = identify(ref)
    return withCandidates(
      end,
      [...holdersOf(end), ...end.candidates].map((entity) => entity.within ?? entity),
    )
  }

  return { identify, identifyCaller }
}

function withCandidates(end: Omit<End, 'candidates' | 'label'>, entities: Entity[]): End {
  const candidates = [...new Set(entities)]
  const [only, second] = candidates
  return { ...end, candidates, label: only && !second ? only.label : end.name }
}

function typesIn(file: string, entities: Entities): Entity[] {
  return entities.declaredIn(file).flatMap(({ id, kind }) => (kind === 'type' && entities.byId(id)) || [])
}

// The types of the file that a ref gives as its owner.
function typesNamed({ owners }: Mention, file: string, entities: Entities): Entity[] {
  return owners.length === 0 ? [] : typesIn(file, entities).filter(({ name }) => owners.some((chain) => chain.at(-1) === name))
}

function typesMeant(mention: Mention, file: string, line: number | undefined, entities: Entities): Entity[] {
  if (mention.owners.length > 0) return typesNamed(mention, file, entities)
  return line === undefined ? typesIn(file, entities) : entities.around(file, line).filter(({ kind }) => kind === 'type')
}

// `Child.save` is a fair name for the `save` of its base.
function inherits(types: Entity[], members: Placed[], entities: Entities): boolean {
  const above = types.flatMap((type) => [...entities.ancestors(type)])
  return members.some(({ owner }) => above.some(({ name }) => name === lastSegment(owner)))
}

// `store`, `app.store` and `app/store` for app/store.py, and `app` for app/__init__.py.
function namesModule(name: string, file: string): boolean {
  const path = `/${file.replace(/\.[^./]*$/, '')}`
  const tail = `/${name.replace(/\.|::/g, '/')}`
  return [path.replaceAll('.', '/'), path.replace(/\/(__init__|index|mod)$/, '')].some((each) => each.endsWith(tail))
}
