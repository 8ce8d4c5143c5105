import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { RecallError } from '../../model/errors.js'
import type { Finding } from '../../model/finding.js'
import type { Measurement } from '../../model/measurement.js'
import { own } from '../../model/order.js'
import { inert } from '../../report/render/plain.js'
import { packageFile, toPosix } from '../../system/paths.js'

/**
 * A test's error. Its stack starts with `frames` and ends at `site`, the suite's own line, since only a frame in the
 * test file places the failure in an IDE and on GitHub.
 */
export function failureError(message: string, frames: readonly string[], site: Error): Error {
  const error = new RecallError(message)
  error.stack = [`${error.name}: ${message}`, ...frames, ...framesOf(site.stack)].join('\n')
  return error
}

/** Findings as frames into the corpus, which IDEs and terminals show as links. */
export function corpusFrames(findings: readonly Finding[], roots: Measurement['roots'], most: number): string[] {
  const frames: string[] = []
  for (const { source, file, line, name, text } of findings) {
    const root = own(roots, source)
    if (frames.length === most) break
    // Vitest prints the code around a frame, so a finding whose line is withheld gets none.
    if (!root || !line || !text) continue
    // A frame's parser takes the first parenthesis for the start of the path.
    const label = name.replaceAll('(', '[').replaceAll(')', ']')
    frames.push(inert(`    at ${label || 'line'} (${toPosix(join(root, file))}:${line}:1)`))
  }
  return frames
}

/** The frames of a stack that are the tool's own: those in a file that is neither Node's nor ours. */
export function toolFrames(stack: string | undefined): string[] {
  const ours = toPosix(packageFile('dist/'))
  const frames = framesOf(stack).map(withPlainPath)
  return frames.filter((frame) => /[ (](\/|\w:[/\\]).*:\d+:\d+\)?$/.test(frame) && !toPosix(frame).includes(ours))
}

function framesOf(stack = ''): string[] {
  return stack.split('\n').filter((line) => /^\s+at \S/.test(line))
}

// Node writes a module's path as a URL, and Vite escapes its spaces. Vitest decodes neither, which makes a dead link.
function withPlainPath(frame: string): string {
  return frame.replace(/file:\/\/\/\S+(?=:\d+:\d+\)?$)/, (url) => toPosix(fileURLToPath(url))).replaceAll('%20', ' ')
}
