/** Users' text on one line, with control and direction characters spelled out instead of obeyed. */
export function visible(text: string): string {
  return text.replace(/[\p{Cc}\p{Cs}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu, (character) => {
    const named = { '\n': '\\n', '\r': '\\r', '\t': ' ' }[character]
    return named ?? `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`
  })
}

/** As `visible`, for a whole file, whose line breaks and tabs stay. */
export function visibleLines(text: string): string {
  return text.replace(/[^\t\n -~]+/g, visible)
}

/** As `visible`, and no CI runner takes it for a command: they look for `::` at a line's start and `##[` anywhere. */
export function inert(text: string): string {
  return visible(text)
    .replace(/^(\s*)::/, '$1\\::')
    .replace(/##(vso)?\[/g, '##$1\\[')
}

/** A message of several lines, for a terminal or a test's failure. */
export function inertLines(lines: readonly string[] | string): string {
  return (typeof lines === 'string' ? lines.split(/\r?\n/) : lines).map(inert).join('\n')
}

export function escapeHtml(text: string): string {
  return visible(text).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`)
}
