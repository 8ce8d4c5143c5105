/** What a name and its near misses have in common: its first run of ASCII letters and digits, after any qualifier. */
export function stemOf(name: string): string {
  const bare = name.replace(/[(<].*$/s, '').replace(/^.*(\.|::|#)(?=.)/s, '')
  return /[a-z0-9]+/.exec(bare.toLowerCase().replaceAll('_', ''))?.[0] ?? ''
}

/** How `listed` differs from `real`, if it looks like the same name spelled wrongly. */
export function nearMiss(real: string, listed: string): string | undefined {
  if (real === listed) return undefined
  if (real.toLowerCase() === listed.toLowerCase()) return 'case changed'
  if (real.startsWith(listed)) {
    const rest = real.slice(listed.length)
    if (/^[^\p{L}\p{N}_]+$/u.test(rest)) return `suffix ${rest} lost`
    if (/^\P{ASCII}/u.test(rest)) return 'cut at a non-ASCII letter'
  }
  if (real.endsWith(listed) && /^[^\p{L}\p{N}]+$/u.test(real.slice(0, -listed.length)))
    return `prefix ${real.slice(0, -listed.length)} lost`
  if (listed.startsWith(real) && /^[^\p{L}\p{N}_]/u.test(listed.slice(real.length))) return 'text added after it'
  if (listed.endsWith(real) && /[^\p{L}\p{N}_]$/u.test(listed.slice(0, -real.length))) return 'text added before it'
  return undefined
}
