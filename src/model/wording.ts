/** With commas between the thousands. `toLocaleString` would cost each run the start-up of ICU. */
export function number(value: number): string {
  if (Math.abs(value) < 1000) return String(value)
  return String(value).replace(/^(-?\d+)/, (whole) => whole.replace(/\B(?=(\d{3})+$)/g, ','))
}

/** "1 class", "1,200 classes". */
export function plural(count: number, noun: string): string {
  return `${number(count)} ${count === 1 ? noun : pluralOf(noun)}`
}

export function pluralOf(noun: string): string {
  return /(s|x|ch|sh)$/.test(noun) ? `${noun}es` : `${noun.replace(/(?<=[^aeiou])y$/, 'ie')}s`
}
