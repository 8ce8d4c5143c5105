import { existsSync } from 'node:fs'
import { expect, test } from 'vitest'
import { graphConformance, markerPath } from '../../../../../test/support/graph-conformance.js'
import { swift } from '../reference.js'

const marker = markerPath()
const leavesMarker = `import Foundation\nlet ran = FileManager.default.createFile(atPath: ${JSON.stringify(marker)}, contents: nil)\n`

const files = {
  'Package.swift': `import PackageDescription
${leavesMarker}
let package = Package(name: "farm", targets: [
  .target(name: "Farm", path: "Library", plugins: ["Stamp"]),
  .executableTarget(name: "App", dependencies: [.target(name: "Farm")]),
  .macro(name: "Macros"),
  .plugin(name: "Stamp", capability: .buildTool()),
])
`,
  'Plugins/Stamp/main.swift': leavesMarker,
  'Sources/Macros/main.swift': leavesMarker,
  'Library/Shapes/Types.swift': `public protocol Shape { func area() -> Int }
extension Shape { public var twice: Int { area() * 2 } }
open class Square: Shape {
  public init() { Square.reset() }
  public convenience init(side: Int) { self.init() }
  open func area() -> Int { 1 }
  public func append(_ side: Int) {}
  public static func + (a: Square, b: Square) -> Square { a }
  static func reset() {}
}
public func größe(_ shape: any Shape) -> Int { shape.area() }
@freestanding(expression) public macro stamp() -> Int = #externalMacro(module: "Macros", type: "Stamp")
`,
  'Library/Fields/Types.swift': `import Absent
public struct Field { public func area() -> Int { 2 } }
struct Late { func area() -> Int { 3 } }
extension Late: Shape {}
extension String: Shape { public func area() -> Int { count } }
class Queue: Emitter { func emit() { super.emit() } }
func plant() { _ = Field(); _ = #stamp() }
func foreign(thing: Thing) { thing.area() }
#if os(watchOS)
func elsewhere() { plant() }
struct Dial: Shape { func area() -> Int { 4 } }
#endif
func spell() -> String { String(1) }
#if os(watchOS)
protocol Twin {}
#else
protocol Twin {}
#endif
struct Child: Twin {}
`,
  'Library/Broken.swift': 'func broken( {\n',
  'Sources/App/main.swift': `import Farm
class Tile: Square {
  let cover = Square(side: 1)
  override func area() -> Int { super.area() }
}
func run() {
  print("é🚀 count() \\(größe(Tile()))")
  func local() { open() }
  local()
}
func open() {}
func count(_ n: Int) -> Int { count(n - 1) }
func passes() { _ = [1].map(count) }
func inferred(all: [Tile]) -> [Int] { all.map { $0.area() } }
func builtin(all: inout [Int]) { all.append(1) }
func applies(f: (Int) -> Int) { _ = f(1) }
func implied(a: Square) -> Int { (a + a).twice }
run()
`,
}

const [app, shape, field] = ['Sources/App/main.swift', 'Library/Shapes/Types.swift', 'Library/Fields/Types.swift']

const bound = graphConformance('the Swift compiler', swift(), {
  files,
  source: { include: ['Library/**', 'Sources/App/**'] },
  startsOnce: true,
  version: /^\d+\.\d+/,
  rejected: ['Library/Broken.swift'],
  calls: [
    `${shape}#Shape.twice -> ${shape}#Shape.area interface 2`,
    `${shape}#Square.init -> ${shape}#Square.reset qualified 4`,
    `${shape}#Square.init -> ${shape}#Square.init this 5`,
    `${shape}#größe -> ${shape}#Shape.area interface 11`,
    `${field}#plant -> ${field}#Field new 7`,
    `${app}#Tile.cover -> ${shape}#Square new 3`,
    `${app}#Tile.area -> ${shape}#Square.area super 4`,
    `${app}#run -> ${shape}#größe plain 7`,
    `${app}#run -> ${app}#Tile new 7`,
    `${app}#run -> ${app}#open plain 8`,
    `${app}#run -> ${app}#run.local plain 9`,
    `${app}#count -> ${app}#count plain 12`,
    `${app}#passes -> ${app}#count mention 13`,
    `${app}#inferred -> ${app}#Tile.area receiver 14`,
    `${app}# -> ${app}#run plain 18`,
  ],
  imports: [`${app} -> Farm`],
  inherits: [
    `${shape}#Square -> ${shape}#Shape`,
    `${field}#Late -> ${shape}#Shape`,
    `${field}#String -> ${shape}#Shape`,
    `${field}#Child -> ${field}#Twin`,
    `${app}#Tile -> ${shape}#Square`,
  ],
  verdicts: {
    calls: {
      [`${shape}#größe -> ${app}#Tile.area`]: 'matched',
      [`${shape}#größe -> ${field}#Late.area`]: 'matched',
      [`${app}# -> ${shape}#Square.init`]: 'matched',
      [`${shape}#größe -> ${field}#Field.area`]: 'contradicted',
      [`${app}#builtin -> ${shape}#Square.append`]: 'contradicted',
      [`${app}#run -> ${app}#count`]: 'contradicted',
      [`${field}#plant -> ${field}#String`]: 'contradicted',
      [`${app}#open -> ${app}#Tile`]: 'contradicted',
      [`${field}#Queue.emit -> ${field}#Queue.emit`]: 'contradicted',
      [`${app}#banana -> ${app}#count`]: 'contradicted',
      [`${field}#foreign -> ${field}#Field.area`]: 'unjudged',
      [`${field}#elsewhere -> ${field}#plant`]: 'unjudged',
      [`${shape}#größe -> ${field}#Dial.area`]: 'unjudged',
      [`${app}#applies -> ${app}#count`]: 'unjudged',
      [`${app}#inferred -> ${shape}#Square.area`]: 'neutral',
      [`${field}#spell -> ${field}#String`]: 'neutral',
      [`${app}#implied -> ${shape}#Shape.twice`]: 'neutral',
      [`${app}#implied -> ${shape}#Square.+`]: 'neutral',
    },
    imports: { [`${app} -> ${field}`]: 'matched', [`${field} -> ${shape}`]: 'neutral', [`${shape} -> ${app}`]: 'contradicted' },
    inherits: { [`${app}#Tile -> ${shape}#Shape`]: 'neutral', [`${field}#Field -> ${shape}#Shape`]: 'contradicted' },
  },
})

test('a type for another platform is one with its twin', async ({ skip }) => {
  const { truth } = await bound(skip)
  expect(truth.entities.all.filter(({ name }) => name === 'Twin')).toMatchObject([{ declarations: [{ line: 15 }, { line: 17 }] }])
})

test("the source's manifest, plugin and macro are not run", async ({ skip }) => {
  await bound(skip)
  expect(existsSync(marker)).toBe(false)
})
