import type ts from 'typescript'
import { groupBy } from '../../../../model/order.js'
import type { Declaration, FileGraph, Id, RejectedFile } from '../../../graph/contract.js'
import { lineFinder } from '../../../lines.js'
import type { Compiler } from '../compiler.js'
import { bindCall, type Knowledge } from './calls.js'
import { aliasedBases, basesOf, collectOverrides, lookalikeFinder } from './heritage.js'
import { bindImports } from './imports.js'
import { declaringNode, idOf, named } from './named.js'
import type { Project } from './projects.js'
import { type Scan, scanFile } from './scan.js'
import { type Symbols, symbolsOf } from './symbols.js'
import { joinTwins } from './twins.js'
import { bindUses, functionNames } from './uses.js'

/** What loops, templates, arithmetic and `await` call. */
const IMPLICIT = /^(\[Symbol\.|(toString|valueOf|toJSON|then)$)/

/** An answer for each of the project's files. */
export function* bindProject(compiler: Compiler, project: Project): Generator<FileGraph | RejectedFile> {
  const { program } = project
  // This also binds the files, which gives each node its parent.
  const symbols = symbolsOf(compiler, project)
  const own = new Set(project.files)
  // The selected files of other projects hold functions that this one can use.
  const reached = program.getSourceFiles().filter(({ fileName }) => project.isSelected(fileName))
  const scans = reached.map((file) => scanFile(compiler, file))
  const assignments = scans.flatMap(({ declared }) =>
    declared.filter(({ node, kind }) => kind !== 'other' && compiler.isBinaryExpression(node)),
  )
  const patches = groupBy(assignments, ({ name }) => name)
  const assigned = groupBy(
    scans.flatMap((scan) => scan.assigned),
    ({ text }) => text,
  )
  const declaredNames = new Set(scans.flatMap(({ declared }) => declared.map(({ name }) => name)))
  const known: Knowledge = {
    ...symbols,
    assignments: (name) => assigned.get(name) ?? [],
    isDefined: (name) => declaredNames.has(name) || assigned.has(name),
    stored: new Set(scans.flatMap(({ stored }) => stored)),
    patches: (name) => patches.get(name)?.map(({ node }) => idOf(node)) ?? [],
    lookalikes: lookalikeFinder(scans, symbols),
  }
  const names = functionNames(compiler, scans)
  const overrides = collectOverrides(scans, symbols)
  for (const file of project.files.filter((path) => !program.getSourceFile(path)))
    yield { file, error: 'the compiler reads no file with this extension' }
  const graphs: FileGraph[] = []
  for (const scan of scans.filter(({ file }) => own.has(file.fileName))) {
    const { file } = scan
    const lineAt = lineFinder(file.text)
    const lineOf = (node: ts.Node) => lineAt(node.getStart(file))
    const [problem] = program.getSyntacticDiagnostics(file)
    if (problem) {
      const error = `line ${lineAt(problem.start)}: ${compiler.flattenDiagnosticMessageText(problem.messageText, ' ')}`
      yield { file: file.fileName, error }
      continue
    }
    graphs.push({
      file: file.fileName,
      declarations: declarationsOf(scan, symbols, overrides, lineAt),
      calls: scan.calls.map((call) => bindCall(call, known, lineOf)),
      uses: bindUses(scan, names, symbols, lineOf),
      imports: bindImports(scan, project, symbols, lineAt),
    })
  }
  yield* joinTwins(graphs)
}

function declarationsOf(
  { file, declared }: Scan,
  symbols: Symbols,
  overrides: Map<Id, Set<Id>>,
  lineAt: (offset: number) => number,
): Declaration[] {
  const { compiler } = symbols
  const lineOf = (node: ts.Node) => lineAt(node.getStart(file))
  // The declarations of an interface and a class of one name are one type.
  const typeId = (node: ts.Node) => symbols.typeIdOf(symbols.symbolAt(named(compiler, node)?.at ?? node)) ?? idOf(node)
  return declared.flatMap(({ node, kind, name, at, value, holder, owners, caller }) => {
    const owner = (holder ? [...owners, holder] : owners).join('.')
    const place = { kind, name, owner, line: lineOf(at), headerLine: lineOf(node), endLine: lineAt(node.end), within: caller }
    if (kind === 'other') return [{ ...place, id: idOf(node), callback: compiler.isFunctionExpression(node) }]
    const flags = compiler.getCombinedModifierFlags(node as ts.Declaration)
    // Tools know `res.type = function contentType() {}` by either name, and `export default class Cart {}` too.
    const own = compiler.isFunctionExpression(value) ? value.name?.text : undefined
    const second = own ?? (flags & compiler.ModifierFlags.Default ? 'default' : name)
    const underBothNames = (each: Declaration) => (second === name ? [each] : [each, { ...each, name: second }])
    if (kind === 'type')
      return underBothNames({
        ...place,
        id: typeId(node),
        bases: basesOf(value, symbols, lineOf),
        satisfies: aliasedBases(value, symbols),
      })
    const id = idOf(node)
    const abstract = compiler.isMethodSignature(node) || (flags & compiler.ModifierFlags.Abstract) !== 0
    return underBothNames({
      ...place,
      id,
      of: kind === 'constructor' ? typeId(declaringNode(compiler, node.parent)) : undefined,
      abstract,
      implicit: IMPLICIT.test(name),
      overrides: [...(overrides.get(id) ?? [])],
    })
  })
}
