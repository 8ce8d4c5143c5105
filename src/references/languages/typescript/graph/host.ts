import { posix } from 'node:path'
import type ts from 'typescript'
import { clean, readText } from '../../../../system/files/text.js'
import type { Compiler } from '../compiler.js'

/** Absolute paths, with `/`. */
export interface SourceFiles {
  root: string
  files: string[]
  others: string[]
}

/**
 * A disk that holds only the source's own files and the compiler's libraries. Installed packages and whatever lies above the
 * source differ from machine to machine, and the result must not.
 */
export function sealedHost(compiler: Compiler, { root, files, others }: SourceFiles): ts.CompilerHost {
  const selected = new Set(files)
  // An import of a.js would otherwise end at a.d.ts, and the code that runs would look as if nothing called it.
  const hidesScript = (path: string) => /\.d\.[cm]?ts$/.test(path) && selected.has(path.replace(/\.d\.([cm]?)ts$/, '.$1js'))
  const visible = new Set([...files, ...others.filter((path) => !hidesScript(path))])
  const libraries = posix.dirname(compiler.getDefaultLibFilePath({}).replaceAll('\\', '/'))
  const fileExists = (path: string) => visible.has(path) || (posix.dirname(path) === libraries && compiler.sys.fileExists(path))
  const readFile = (path: string) => (fileExists(path) ? clean(readText(path)) : undefined)
  const parsedLibraries = new Map<string, ts.SourceFile>()
  return {
    fileExists,
    readFile,
    getSourceFile(path, options) {
      const parsed = parsedLibraries.get(path)
      if (parsed || !fileExists(path)) return parsed
      const file = compiler.createSourceFile(path, readFile(path) ?? '', options)
      if (!visible.has(path)) parsedLibraries.set(path, file)
      return file
    },
    jsDocParsingMode: compiler.JSDocParsingMode?.ParseForTypeInfo,
    getDefaultLibLocation: () => libraries,
    getDefaultLibFileName: (options) => posix.join(libraries, compiler.getDefaultLibFileName(options)),
    getCurrentDirectory: () => root,
    getCanonicalFileName: (path) => path,
    useCaseSensitiveFileNames: () => true,
    getNewLine: () => '\n',
    writeFile() {},
  }
}
