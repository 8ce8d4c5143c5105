import { stripVTControlCharacters } from 'node:util'

/** A terminal's last line, which stays below whatever else is printed. */
export interface StatusLine {
  /** An empty text removes it. */
  show(text: string): void
}

const ERASE = '\r\u001b[2K'
// With wrapping off, the terminal itself cuts a long line, whatever the width of its characters.
const unwrapped = (text: string) => `\u001b[?7l${text}\u001b[?7h`

let ofProcess: StatusLine | undefined

export function statusLine(): StatusLine {
  ofProcess ??= statusLineOn(process.stderr, process.stdout)
  return ofProcess
}

/** Every write to the terminal erases the line first, so that Vitest's own live summary finds the cursor where it left it. */
export function statusLineOn(own: NodeJS.WriteStream, other: NodeJS.WriteStream): StatusLine {
  const write = own.write.bind(own)
  let [text, isDrawn, isAtLineStart] = ['', false, true]
  const erase = () => {
    if (isDrawn) write(ERASE)
    isDrawn = false
  }
  const draw = () => {
    isDrawn = text !== '' && isAtLineStart
    if (isDrawn) write(unwrapped(text))
  }
  for (const stream of [own, other].filter(({ isTTY }) => isTTY)) {
    const original = stream.write.bind(stream) as (...args: unknown[]) => boolean
    stream.write = (...args: unknown[]) => {
      erase()
      const hasRoom = original(...args)
      const printed = stripVTControlCharacters(String(args[0]))
      if (printed) isAtLineStart = printed.endsWith('\n')
      draw()
      return hasRoom
    }
  }
  process.once('exit', erase)
  return {
    show(next) {
      if (next === text) return
      erase()
      text = next
      draw()
    },
  }
}
