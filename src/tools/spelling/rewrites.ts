export interface Spelled {
  name: string
  owner: string | undefined
}

export type NameRewrite = (spelled: Spelled) => Spelled
export type OwnerRewrite = (owner: string) => string

export function inName(pattern: RegExp, replacement = ''): NameRewrite {
  return ({ name, owner }) => ({ name: name.replace(pattern, replacement), owner })
}

export function inOwner(pattern: RegExp, replacement = ''): OwnerRewrite {
  return (owner) => owner.replace(pattern, replacement)
}

/** Where `pattern` matches, its two groups are the owner and the name. They say more than an owner that is given beside them. */
export function qualified(pattern: RegExp): NameRewrite {
  return (spelled) => {
    const [, owner, name] = pattern.exec(spelled.name) ?? []
    return name ? { name, owner: owner || spelled.owner } : spelled
  }
}

/** For a language that names a constructor as its class. */
export function constructorAsOwner(pattern: RegExp): NameRewrite {
  return ({ name, owner }) => {
    const type = owner && withoutTypeArguments(owner).split(/\.|::/).at(-1)
    return { name: type && pattern.test(name) ? type : name, owner }
  }
}

/** `Map<K, List<V>>::Entry` is `Map::Entry`. */
export function withoutTypeArguments(text: string): string {
  return withoutGroups(text, /(?<=[\p{L}\p{N}_]\s?)(?:::)?<(?:[^<>]|->|=>)*(?<![-=])>/gu)
}

/** The same for Go, Scala and Python: `List[T]`. */
export function withoutBracketArguments(text: string): string {
  return withoutGroups(text, /(?<=[\p{L}\p{N}_])\[[^[\]]+\]/gu)
}

function withoutGroups(text: string, innermost: RegExp): string {
  const shorter = text.replace(innermost, '')
  return shorter === text ? text : withoutGroups(shorter, innermost)
}
