// Takes a reference's own definitions as a tool's answer, plants one fault at a time, and then says the same in other words.
// It is plain JavaScript, since scripts/planted.mjs runs it on real code with no Vitest.

const CALLABLE = ['function', 'method']
const VALUES = ['variable', 'field', 'enum-member', 'macro']
const INVENTED = 'zzyzx'

/**
 * What the scorer gets wrong about one file, as sentences, and how many trials were made.
 * `score(listings)` gives `{ metrics, findings, claimed, unclaimed }`. Each sort of fault is planted `times` times at most.
 */
export function plant({ reference, definitions, unread, lines }, score, { random, times }) {
  const pick = (items) => items[random.below(items.length)]
  const file = { reference, definitions, unread, lines, pick }
  const counted = definitions.filter(({ debatable, also }) => also || !debatable)
  const right = counted.map(listingOf)
  let trials = 0
  const problems = []
  const note = (sort, problem) => {
    trials += 1
    if (problem) problems.push(`${sort}: ${problem}`)
  }

  const before = score(right)
  note('its own definitions', charged(before))
  if (problems.length > 0) return { trials, problems }

  // A metric fails too if it is left with nothing to measure, or with a form less than it held.
  const isSeen = ({ metrics, findings, unclaimed }) =>
    findings.length > 0 ||
    Object.keys(metrics).some((id) => metrics[id].absent && !before.metrics[id].absent) ||
    unclaimed.some(({ metric, form }) => before.claimed[metric]?.includes(form))
  for (const [sort, fault] of Object.entries(FAULTS)) {
    let left = times
    for (const index of random.shuffled([...counted.keys()])) {
      const planted = fault(right[index], counted[index], file)
      if (!planted) continue
      const isMissed = !isSeen(score(right.toSpliced(index, 1, ...planted)))
      note(sort, isMissed && `nothing is found when ${shown(right[index])} becomes [${planted.map(shown).join(', ')}]`)
      if (--left === 0) break
    }
  }
  for (const [sort, reword] of Object.entries(WORDINGS))
    note(sort, charged(score(random.shuffled(counted.map((each) => ({ ...listingOf(each), ...reword(each, file) }))))))
  note('the debatable ones too', charged(score(definitions.map(listingOf))))
  return { trials, problems }
}

/** Each gives what takes the place of one listing, or nothing where the definition cannot have the fault. */
const FAULTS = {
  dropped: (_, definition, file) => !isDeclaredTwice(definition, file) && [],
  repeated: (listing, definition, file) => isAlone(definition, file) && [listing, listing],
  'line moved': (listing, definition, file) => {
    const line = definition.line && file.pick(linesAwayFrom(definition, file).filter((each) => each > definition.line))
    return line && [{ ...listing, line }]
  },
  'end moved': (listing, definition, file) => {
    const { line, endLine, otherEndLines } = definition
    return endLine > line + 1 && !otherEndLines && isAlone(definition, file) && [{ ...listing, endLine: endLine - 1 }]
  },
  'owner invented': (listing, { owner, kind }, { reference }) =>
    (owner || reference.members.includes(kind)) && [{ ...listing, owner: INVENTED }],
  'owner swapped': (listing, definition, file) => {
    const { kind, owner, local, anyOwner, also } = definition
    if (!file.reference.members.includes(kind) || !owner || local || anyOwner || also) return undefined
    const known = [...owner.split('.'), ...(definition.ownerAliases ?? [])].map((each) => each.toLowerCase())
    const others = file.definitions.filter((each) => each.kind === kind && each.owner)
    const other = file.pick(others.filter((each) => !known.includes(each.owner.split('.').at(-1).toLowerCase())))
    return other && [{ ...listing, owner: other.owner }]
  },
  'a use listed': (listing, definition, file) => {
    const uses = linesAwayFrom(definition, file).filter((line) => file.lines[line - 1].includes(definition.name))
    // Nothing tells a variable's use from a local of that name. Outside any code, there are no locals.
    const holders = VALUES.includes(definition.kind)
      ? file.definitions.filter(({ kind }) => [...CALLABLE, ...VALUES].includes(kind))
      : []
    const line =
      definition.line &&
      file.pick(uses.filter((use) => !holders.some((each) => use >= (each.headerLine ?? each.line) && use <= each.endLine)))
    return line && [listing, { ...listing, line, endLine: undefined }]
  },
  'a comment listed': (listing, { kind }, file) => {
    const opening = file.reference.comment?.split('%s')[0].trim()
    const line = opening && file.pick(readLines(file).filter((each) => file.lines[each - 1].trim().startsWith(opening)))
    const words = line ? (file.lines[line - 1].match(/[a-z]{4,}/g) ?? []) : []
    const name = words.find((word) => !file.definitions.some((each) => each.name.toLowerCase() === word))
    return name && [listing, { name, kind, line }]
  },
  'a name invented': (listing, _, file) => {
    const kind = file.pick([
      ...file.reference.kinds,
      ...(file.reference.also ?? []).filter((each) => each !== 'assigned' && each !== 'macro-made'),
    ])
    return [listing, { name: INVENTED, kind, line: file.pick(readLines(file)) }]
  },
  'a parameter dropped': (listing, { parameters }, { pick }) => {
    const index = pick([...(parameters ?? []).keys()].filter((at) => isNamed(parameters[at])))
    return index !== undefined && [{ ...listing, parameters: listing.parameters.toSpliced(index, 1) }]
  },
  'a parameter invented': (listing) => listing.parameters && [{ ...listing, parameters: [...listing.parameters, INVENTED] }],
  'a default value as a name': (listing, { parameters }) =>
    isNamed(parameters?.at(-1)) && [{ ...listing, parameters: listing.parameters.with(-1, '{}') }],
  'parameters swapped': (listing, { parameters }) => {
    const [first, second] = listing.parameters?.slice(-2) ?? []
    const differ = second && first !== second && parameters.slice(-2).every(isNamed)
    return differ && [{ ...listing, parameters: [...listing.parameters.slice(0, -2), second, first] }]
  },
  'parameters left out': (listing, { parameters }) => parameters?.some(isNamed) && [{ ...listing, parameters: undefined }],
  'visibility changed': (listing, { visibility }) =>
    visibility && [{ ...listing, visibility: ['public', 'private', 'protected'].find((word) => !visibility.includes(word)) }],
  'visibility left out': (listing) => listing.visibility && [{ ...listing, visibility: undefined }],
}

/** Each gives what changes in a listing. The order is shuffled for all. */
const WORDINGS = {
  'another order': () => ({}),
  capitals: ({ name, kind, visibility }, { reference }) => ({
    kind: kind.toUpperCase(),
    name: reference.fold === 'case' ? name.replace(/[a-z]/g, (letter) => letter.toUpperCase()) : name,
    visibility: visibility?.split(' or ').at(-1).toUpperCase(),
  }),
  'Owner.name': ({ name, owner }) => owner && { name: `${owner}.${name}`, owner: undefined },
  'Owner::name': ({ name, owner }) => owner && { name: `${owner.replaceAll('.', '::')}::${name}`, owner: undefined },
  'the keyword in the name': ({ name, line }, { lines }) => {
    const [before] = lines[line - 1]?.split(` ${name}`) ?? []
    const keyword = lines[line - 1]?.includes(` ${name}`) && /^\s*([a-z]+(?: [a-z]+)*)$/.exec(before)?.[1]
    return keyword && { name: `${keyword} ${name}` }
  },
  'the parameters in the name': ({ name, kind, parameters = [] }) =>
    CALLABLE.includes(kind) && { name: `${name}(${parameters.map(textOf).join(', ')})` },
  'methods as functions': ({ kind }) => kind === 'method' && { kind: 'function' },
  'from the header on': ({ headerLine }) => headerLine && { line: headerLine },
  'no lines': () => ({ line: undefined, endLine: undefined }),
  'parameters as text': ({ parameters }) =>
    parameters && { parameters: `(${parameters.map((each) => `${textOf(each)}: Map<K, V> = f(1, ")")`).join(', ')}): void` },
  'no receiver': ({ parameters }) => parameters && { parameters: parameters.filter(({ receiver }) => !receiver).map(textOf) },
}

function listingOf({ name, kind, owner, line, endLine, parameters, visibility }) {
  return { name, kind, owner, line, endLine, parameters: parameters?.map(textOf), visibility: visibility?.split(' or ')[0] }
}

function textOf(parameter) {
  if (typeof parameter === 'string') return parameter
  return parameter.binds ? `{ ${parameter.binds.join(', ')} }` : (parameter.name ?? 'int')
}

function isNamed(parameter) {
  const { name, receiver } = typeof parameter === 'string' ? { name: parameter } : (parameter ?? {})
  return Boolean(name) && name !== '_' && !receiver
}

function namesakes(definition, { definitions }) {
  const namesOf = ({ name, aliases = [] }) => [name, ...aliases].map((each) => each.toLowerCase())
  return definitions.filter((each) => namesOf(each).includes(definition.name.toLowerCase()))
}

/** No namesake stands where a second listing of it could be meant. */
function isAlone(definition, file) {
  return namesakes(definition, file).every((each) => each === definition || (each.line && !startsNear(definition.line, each)))
}

/** `typedef struct Point { … } Point` is one declaration, which one listing finds. */
function isDeclaredTwice(definition, file) {
  const defines = (typedef, { kind }) => typedef.kind === 'type' && typedef.tags?.includes(kind)
  return namesakes(definition, file).some((each) => defines(each, definition) || defines(definition, each))
}

function startsNear(number, { line, headerLine = line, otherLines = [] }) {
  return (number >= headerLine && number <= line) || otherLines.includes(number)
}

function readLines({ lines, unread }) {
  const isRead = (line) => !unread.some(([first, last]) => line >= first && line <= last)
  return lines.flatMap((text, index) => (text.trim() && isRead(index + 1) ? index + 1 : []))
}

/** The lines that are in no header of this name, nor between one and the definition before it, where its comment may be. */
function linesAwayFrom(definition, file) {
  const ranges = namesakes(definition, file).map(({ line, headerLine = line, otherLines = [] }) => {
    const earlier = file.definitions.flatMap((each) => [each.line, each.endLine]).filter((each) => each < headerLine)
    return { line, headerLine: earlier.reduce((a, b) => Math.max(a, b), 0) + 1, otherLines }
  })
  return readLines(file).filter((line) => !ranges.some((range) => startsNear(line, range)))
}

function charged({ findings }) {
  const [first] = findings
  return (
    first &&
    `${findings.length} charged, such as "${first.what}" for ${first.name} at ${first.line} (${first.detail ?? first.outcome})`
  )
}

function shown(listing) {
  return JSON.stringify(listing)
}
