import { isAbsolute, join, relative, sep } from 'node:path'
import { fileURLToPath } from 'node:url'

const PACKAGE_ROOT = fileURLToPath(new URL('../..', import.meta.url))

/** A file of this package: a helper program under `src/`, or a compiled entry for a thread or child under `dist/`. */
export function packageFile(path: string): string {
  return join(PACKAGE_ROOT, path)
}

/** True for the folder itself too. */
export function isInside(folder: string, path: string): boolean {
  const steps = relative(folder, path)
  return steps !== '..' && !steps.startsWith(`..${sep}`) && !isAbsolute(steps)
}

export function toPosix(path: string): string {
  return sep === '/' ? path : path.replaceAll(sep, '/')
}

/** A path as messages show it: relative to the root where it lies inside. */
export function shownPath(root: string, path: string): string {
  return isInside(root, path) ? toPosix(relative(root, path)) || '.' : path
}
