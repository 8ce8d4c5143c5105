interface Spelled {
  name: string
  owner: string | undefined
}

/** A tag's name and owner as the language's own parser spells them. Undefined for what has no name in the text. */
export function spellingOfTag(language: string, name: string, scope: string | undefined): Spelled | undefined {
  switch (language) {
    case 'C#':
      // An explicit implementation comes with its interface: `IList.Add`.
      return { name: name.slice(name.lastIndexOf('.') + 1), owner: scope }
    case 'C++':
      return { name: name.replace(/^operator (?=\W)/, 'operator'), owner: scope }
    case 'Kotlin':
      // The members of an unnamed companion belong to its class.
      // Version 5 gives stray bytes for a name in backticks with a `$`. They differ between runs.
      return name === '<lambda>' || name === 'Companion' || /\p{Cc}/u.test(name)
        ? undefined
        : { name, owner: scope?.replace(/(^|\.)Companion$/, '') }
    case 'Lua': {
      // Version 5 leaves a function's table in its name: `M.util:run`.
      const [, owner = scope, last = name] = /^(.+)[.:](\w+)$/.exec(name) ?? []
      return { name: last, owner }
    }
    case 'Markdown':
      return { name, owner: scope?.replaceAll('""', '.') }
    case 'PHP':
      // Namespaces are joined by a backslash, and a class without a name owns nothing.
      return { name, owner: scope?.replaceAll('\\', '.').replace(/(^|\.|::)AnonymousClass[\da-f]{8,}$/, '') }
    default:
      return { name, owner: scope }
  }
}
