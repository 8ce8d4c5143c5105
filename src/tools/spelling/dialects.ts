import {
  constructorAsOwner,
  inName,
  inOwner,
  type NameRewrite,
  type OwnerRewrite,
  qualified,
  withoutBracketArguments,
  withoutTypeArguments,
} from './rewrites.js'

/** How tools spell one language's names and owners. The rewrites run in order. */
interface Dialect {
  names: NameRewrite[]
  owners: OwnerRewrite[]
}

/** `run(int) : void`. The first brackets of `operator()` are its name. */
const signature = inName(/(?<=\S)(?<!\boperator\s?)\s?\(.*$/s)
const typeArguments: NameRewrite = ({ name, owner }) => ({ name: withoutTypeArguments(name), owner })
const bracketArguments: NameRewrite = ({ name, owner }) => ({ name: withoutBracketArguments(name), owner })
const dotted = qualified(/^([^[]+)\.([^.]+)$/)
const colons = qualified(/^(.+?)::(operator\b.+|[^:]+)$/)
const BACKTICKS = /`/g
/** Elixir's `defimpl Size, for: Map`. */
const IMPLEMENTED_FOR = /,? for:? .*$/s
const ownerSignature = inOwner(/(?<=\w)\(.*\)$/s)
/** `Outer$Inner`, the anonymous `Outer$1`, and Scala's `Outer$`. */
const jvmOwners = [inOwner(/(\$\d*)+$/), inOwner(/(?<=\w)\$(?=\w)/g, '.')]

const PLAIN: Dialect = { names: [signature, typeArguments, colons, dotted], owners: [withoutTypeArguments, ownerSignature] }

const SCRIPT: Dialect = {
  names: [
    inName(/^(\([gs]et\) |[gs]et |<[gs]et>)/),
    inName(/^<(constructor)>$/, '$1'),
    inName(/^(['"])(.+)\1$/, '$2'),
    ...PLAIN.names,
    qualified(/^([\w$]+)#([\w$#]+)$/),
  ],
  owners: [...PLAIN.owners, inOwner(/\.prototype$/)],
}

const C_FAMILY: Dialect = {
  names: [
    inName(/^(struct|union|enum|class) /),
    // A declarator: `(CALLBACK *handler)`, `*next`, `table[8]`.
    inName(/^\((?:[\w\s:]*\*+\s*)?(\w+)\)(?:\s*[([].*)?$/s, '$1'),
    inName(/^(?!operator\b)\**\s*(\w+)\s*(?:\[.*\])?$/s, '$1'),
    // Template arguments may hold brackets, and a lone `<` or `>`: `Fits<sizeof(T) < 8>`.
    typeArguments,
    inName(/^(?!operator\b)(\w+)\s*<.*>$/s, '$1'),
    signature,
    colons,
    dotted,
    inName(/^operator\s+(?=\W)/, 'operator'),
  ],
  // What has no name owns nothing: clangd's `(anonymous struct)`, and ctags' `Table::__anon1f`.
  owners: [inOwner(/(^|::)(\((anonymous|unnamed) [^)]*\)|__anon\w+)/g), ...PLAIN.owners],
}

/** By the reference's `language`. Names in data and markup may hold any character, so most of those have no entry. */
export const DIALECTS: Record<string, Dialect> = {
  astro: SCRIPT,
  c: C_FAMILY,
  cpp: C_FAMILY,
  csharp: {
    names: [
      constructorAsOwner(/^\.c?ctor\b/),
      inName(/^(implicit|explicit) (?=operator\b)/),
      signature,
      typeArguments,
      inName(/`\d+$/),
      inName(/^this\[.*$/s, 'this'),
      // An explicit implementation comes with its interface, which is not its owner: `IList.Add`.
      (spelled) => ({ name: dotted(spelled).name, owner: spelled.owner ?? dotted(spelled).owner }),
    ],
    owners: [...PLAIN.owners, inOwner(/`\d+/g)],
  },
  css: { names: [inName(/^([.#%$]|@(mixin|function|keyframes) )/), signature], owners: [] },
  dart: { names: [inName(/^[gs]et /), ...PLAIN.names], owners: PLAIN.owners },
  elixir: {
    names: [inName(/^(def\w* |@)/), inName(IMPLEMENTED_FOR), signature, inName(/(?<=.)\/\d+$/), dotted],
    owners: [inOwner(IMPLEMENTED_FOR)],
  },
  gdscript: PLAIN,
  go: {
    names: [bracketArguments, qualified(/^\(([^()]+)\)[. ](.+)$/), signature, dotted],
    // A receiver, as it is written: `(l *List[T])`.
    owners: [withoutBracketArguments, inOwner(/^\(?(?:\w+ +)?\*?([^()]+)\)?$/, '$1')],
  },
  java: { names: [...PLAIN.names, constructorAsOwner(/^<init>$/)], owners: [...PLAIN.owners, ...jvmOwners] },
  javascript: SCRIPT,
  kotlin: {
    names: [signature, typeArguments, inName(BACKTICKS), dotted],
    // The members of an unnamed companion belong to its class.
    owners: [...PLAIN.owners, ...jvmOwners, inOwner(BACKTICKS), inOwner(/(\.|::)Companion$/)],
  },
  lua: { names: [signature, qualified(/^(.+)[.:](\w+)$/)], owners: [inOwner(/:+/g, '.')] },
  objc: {
    names: [qualified(/^[-+] ?\[(\S+) (.+)\]$/), inName(/^[-+] ?/), ...C_FAMILY.names],
    // A category: `NSString (Trim)`.
    owners: [inOwner(/ ?\(\w*\)$/), withoutTypeArguments],
  },
  php: { names: [signature, qualified(/^(.+)(?:::|->|\\)(.+)$/), inName(/^\$/)], owners: [inOwner(/\\/g, '.')] },
  powershell: { names: [inName(/^((function|filter|class|enum) |\$)/i), inName(/ ?\{ ?\}$/), ...PLAIN.names], owners: [] },
  protobuf: { names: [dotted], owners: [] },
  python: { names: [signature, bracketArguments, colons, dotted], owners: [ownerSignature, withoutBracketArguments] },
  r: { names: [signature, qualified(/^(.+)\$(.+)$/)], owners: [] },
  ruby: {
    names: [signature, inName(/^:(?!:)/), inName(/^self\./), qualified(/^(.*)(?:::|[#.])([^:#.]+)$/)],
    owners: [inOwner(/(\.|::)(<< ?self|self|<Class:\w+>)$/), inOwner(/^#<Class:(.+)>$/, '$1')],
  },
  rust: {
    names: [signature, qualified(/^<(.+) as .+>::(\w+)$/), typeArguments, colons, inName(/^r#|!$/g)],
    owners: [rustType],
  },
  scala: {
    names: [signature, bracketArguments, inName(BACKTICKS), dotted],
    owners: [withoutBracketArguments, ...jvmOwners, inOwner(BACKTICKS)],
  },
  shell: { names: [signature], owners: [] },
  sql: { names: [signature, inName(/["`]/g), dotted], owners: [inOwner(/["`]/g)] },
  svelte: SCRIPT,
  swift: { names: [...PLAIN.names, inName(BACKTICKS)], owners: [inOwner(/^extension /), inOwner(BACKTICKS), ...PLAIN.owners] },
  typescript: SCRIPT,
  typescript_react: SCRIPT,
  vue_sfc: SCRIPT,
}

/** The type that an `impl` block is for. A named one is its bare name; a slice or a tuple keeps all but its modules. */
function rustType(owner: string): string {
  const type = owner
    .replace(/\s+where\s.*$/s, '')
    .replace(/^(.*::)?(unsafe )?impl\b.*\sfor\s+/s, '')
    .replace(/^(.*::)?impl(\s*<.*?>\s|\s)/s, '')
    .replace(/^(&\s*|'\w+\s+|mut\s+|dyn\s+|\*(const|mut)\s+)+/, '')
  // The last segment of `[mem::MaybeUninit<u8>]` has lost its opening bracket.
  if (/^[^[]*\]$/.test(type)) return `[${type}`
  const named = /^[[(]/.test(type) ? type : withoutTypeArguments(type).replace(/\s*\+.*$/s, '')
  return named.replace(/\w+::/g, '')
}
