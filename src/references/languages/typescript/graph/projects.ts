import { posix } from 'node:path'
import type ts from 'typescript'
import { groupBy } from '../../../../model/order.js'
import type { Compiler } from '../compiler.js'
import { type SourceFiles, sealedHost } from './host.js'

/** The selected files that one tsconfig governs, compiled together. */
export interface Project {
  files: string[]
  program: ts.Program
  /** Whether a file is selected, in this project or another. */
  isSelected(path: string): boolean
  /** The file that a module's name leads to, if the source has it. */
  resolve(name: ts.StringLiteralLike, from: ts.SourceFile): string | undefined
  /** The module names that the compiler found in a file, with those in JSDoc. */
  moduleNames(file: ts.SourceFile): readonly ts.StringLiteralLike[]
}

interface Config {
  options: ts.CompilerOptions
  fileNames: Set<string>
  references: string[]
}

const CONFIG_NAMES = ['tsconfig.json', 'jsconfig.json']

/** One at a time, since a program is large. */
export function* projectsOf(compiler: Compiler, source: SourceFiles): Generator<Project> {
  const host = sealedHost(compiler, source)
  const configFor = configFinder(compiler, host, source.root)
  const selected = new Set(source.files)
  for (const [config, files] of groupBy(source.files, configFor)) {
    const options = optionsOf(compiler, config?.options ?? {})
    const cache = compiler.createModuleResolutionCache(source.root, (path) => path, options)
    const resolveModule = (name: ts.StringLiteralLike, from: ts.SourceFile) => {
      const mode = compiler.getModeForUsageLocation(from, name, options)
      const resolved = compiler.resolveModuleName(name.text, from.fileName, options, host, cache, undefined, mode)
      if (resolved.resolvedModule || !name.text.startsWith('.') || config?.fileNames.has(from.fileName)) return resolved
      // A config's rules for modules do not bind a file that it leaves out.
      return compiler.resolveModuleName(name.text, from.fileName, optionsOf(compiler, {}), host)
    }
    const moduleNames = new Map<ts.SourceFile, readonly ts.StringLiteralLike[]>()
    const globals = [...(config?.fileNames ?? [])].filter((path) => path.endsWith('.d.ts') && host.fileExists(path))
    const program = compiler.createProgram([...files, ...globals], options, {
      ...host,
      resolveModuleNameLiterals(names, _path, _reference, _options, from) {
        moduleNames.set(from, names)
        return names.map((name) => resolveModule(name, from))
      },
    })
    yield {
      files,
      program,
      isSelected: (path) => selected.has(path),
      resolve: (name, from) => resolveModule(name, from).resolvedModule?.resolvedFileName,
      moduleNames: (file) => moduleNames.get(file) ?? [],
    }
  }
}

// The nearest config, or the one among its references that takes the file in.
function configFinder(compiler: Compiler, host: ts.CompilerHost, root: string): (file: string) => Config | undefined {
  const configs = new Map<string, Config>()
  const read = (path: string): Config => {
    const config = configs.get(path) ?? readConfig(compiler, host, path)
    configs.set(path, config)
    return config
  }
  const nearest = (folder: string): string | undefined => {
    const path = CONFIG_NAMES.map((name) => posix.join(folder, name)).find(host.fileExists)
    return path ?? (folder.length > root.length ? nearest(posix.dirname(folder)) : undefined)
  }
  return (file) => {
    const path = nearest(posix.dirname(file))
    if (!path) return undefined
    const config = read(path)
    return [config, ...config.references.filter(host.fileExists).map(read)].find(({ fileNames }) => fileNames.has(file)) ?? config
  }
}

// A config with errors, such as one that extends a package, still gives the options that it has.
function readConfig(compiler: Compiler, { fileExists, readFile }: ts.CompilerHost, path: string): Config {
  const { config = {} } = compiler.readConfigFile(path, readFile)
  const host = { fileExists, readFile, readDirectory: compiler.sys.readDirectory, useCaseSensitiveFileNames: true }
  const parsed = compiler.parseJsonConfigFileContent(config, host, posix.dirname(path), undefined, path)
  const references = parsed.projectReferences?.map(compiler.resolveProjectReferencePath) ?? []
  return { options: parsed.options, fileNames: new Set(parsed.fileNames), references }
}

function optionsOf(
  { ModuleKind, ModuleResolutionKind, ScriptTarget, JsxEmit }: Compiler,
  given: ts.CompilerOptions,
): ts.CompilerOptions {
  const isNode = given.module !== undefined && given.module >= ModuleKind.Node16 && given.module <= ModuleKind.NodeNext
  // The resolution that accepts the most ways to write an import.
  const lenient = { module: ModuleKind.Preserve ?? ModuleKind.ESNext, moduleResolution: ModuleResolutionKind.Bundler }
  return {
    target: ScriptTarget.ESNext,
    jsx: JsxEmit.Preserve,
    ...given,
    ...(given.moduleResolution === undefined && !isNode && lenient),
    allowJs: true,
    noResolve: false,
    noEmit: true,
    types: [],
    // It would print among the answers.
    traceResolution: false,
  }
}
