// Lists what SwiftSyntax says each file defines. Swift 6 or later; the code is parsed, never compiled or run.
import Foundation
import SwiftParser
import SwiftParserDiagnostics
import SwiftSyntax

struct Definition: Encodable {
  var name: String
  let kind: String
  let owner: String?
  let line: Int
  let headerLine: Int?
  let endLine: Int
  let depth: Int
  let local: Bool
  let conditional: Bool
  let anyOwner: Bool?
  var also: String?
  var debatable = false
  var tags: [String] = []
  let parameters: [Parameter]?
  var visibility: String?
}

struct Parameter: Encodable {
  let name: String
  let label: String?
}

/// What surrounds a node.
struct Place {
  var owners: [String] = []
  var local = false
  var conditional = false
  /// The innermost owner has no name, as in `extension [Int]`.
  var anyOwner = false
  /// The kind of what holds it directly, where that is a type or an extension.
  var holder: SyntaxKind?
  /// The visibility of what has no modifier here. A protocol's members have none of their own.
  var visibility: String? = "internal"
}

let typeKinds: [SyntaxKind: String] = [
  .classDecl: "class", .actorDecl: "class", .structDecl: "struct", .enumDecl: "enum", .protocolDecl: "protocol",
  .typeAliasDecl: "type", .associatedTypeDecl: "type", .macroDecl: "macro",
]
let codeKinds: Set<SyntaxKind> = [.codeBlock, .closureExpr, .accessorBlock, .switchCase]
let modifierTags: Set<String> = ["static", "class", "private", "fileprivate", "override", "mutating", "final", "open"]
let visibilities = [
  "open": "public", "public": "public", "package": "internal", "internal": "internal", "fileprivate": "private", "private": "private",
]

struct Listing {
  let lines: SourceLocationConverter
  var found: [Definition] = []

  mutating func read(_ tree: SourceFileSyntax) {
    // An explicit stack, since a long chain of calls nests deeply.
    var stack = [(Syntax(tree), Place())]
    while let (node, place) = stack.popLast() {
      let inside = visit(node, place)
      for child in node.children(viewMode: .sourceAccurate).reversed() where child.kind != .token {
        stack.append((child, inside))
      }
    }
  }

  /// Records what the node declares, and returns the place of its children.
  private mutating func visit(_ node: Syntax, _ place: Place) -> Place {
    var inside = place
    if let kind = typeKinds[node.kind], let name = node.asProtocol(NamedDeclSyntax.self)?.name {
      found.append(define(name, kind, node, place))
      inside.owners.append(unquoted(name))
      inside.holder = node.kind
      // The members of a private type are internal as declared, and private in effect.
      let isHidden = (writtenVisibility(node) ?? place.visibility)?.hasPrefix("private") == true
      inside.visibility = node.kind == .protocolDecl ? nil : isHidden ? "private or internal" : "internal"
    } else if let name = callableName(node) {
      var definition = define(name, place.holder == nil ? "function" : "method", node, place)
      // These have a keyword where a name would be, and callers never write it.
      definition.debatable = node.kind == .deinitializerDecl || node.kind == .subscriptDecl
      found.append(definition)
      inside.owners.append(unquoted(name))
    } else if let extended = node.as(ExtensionDeclSyntax.self)?.extendedType {
      let names = typeNames(extended)
      let path = names.isEmpty ? [extended.trimmedDescription] : names.map(unquoted)
      if let token = names.last ?? extended.firstToken(viewMode: .sourceAccurate) {
        var qualified = place
        qualified.owners += path.dropLast()
        var definition = define(token, "class", node, qualified)
        definition.tags.append("extension")
        definition.name = path[path.count - 1]
        definition.debatable = true
        found.append(definition)
      }
      inside.owners.append(path.joined(separator: "."))
      inside.anyOwner = names.isEmpty
      inside.visibility = writtenVisibility(node) ?? "internal"
      inside.holder = node.kind
    } else if let variables = node.as(VariableDeclSyntax.self), place.holder != nil || !place.local {
      for binding in variables.bindings {
        let names = boundNames(binding.pattern)
        add(names, place.holder == nil ? "variable" : "field", Syntax(binding), of: node, place)
      }
    } else if let cases = node.as(EnumCaseDeclSyntax.self) {
      for element in cases.elements { add([element.name], "enum-member", Syntax(element), of: node, place) }
    } else if let variables = node.as(VariableDeclSyntax.self), place.owners.isEmpty {
      // No definition holds the locals of a script's statements.
      for name in variables.bindings.flatMap({ boundNames($0.pattern) }) {
        var definition = define(name, "variable", node, place)
        definition.debatable = true
        found.append(definition)
      }
    } else if node.kind == .ifConfigDecl {
      inside.conditional = true
    } else if codeKinds.contains(node.kind) {
      inside.local = true
      inside.holder = nil
    }
    return inside
  }

  // In `let a = 1, b = 2`, the attributes and the keyword stand before the first item alone.
  private mutating func add(_ names: [TokenSyntax], _ kind: String, _ item: Syntax, of declaration: Syntax, _ place: Place) {
    let isFirst = item.position == item.parent?.position
    for name in names {
      var definition = define(name, kind, item, place, header: isFirst ? declaration : item)
      definition.also = kind
      definition.visibility = kind == "enum-member" || place.local ? nil : writtenVisibility(declaration) ?? place.visibility
      found.append(definition)
    }
  }

  private func define(_ name: TokenSyntax, _ kind: String, _ node: Syntax, _ place: Place, header: Syntax? = nil) -> Definition {
    let line = firstLine(name)
    let headerLine = firstLine(header ?? node)
    return Definition(
      name: unquoted(name), kind: kind, owner: place.owners.isEmpty ? nil : place.owners.joined(separator: "."),
      line: line, headerLine: headerLine < line ? headerLine : nil, endLine: lastLine(node), depth: place.owners.count,
      local: place.local, conditional: place.conditional, anyOwner: place.anyOwner ? true : nil,
      tags: tags(header ?? node, name, place),
      parameters: signature(of: node)?.parameterClause.parameters.map(parameter),
      visibility: place.local ? nil : writtenVisibility(node) ?? place.visibility)
  }

  private func tags(_ node: Syntax, _ name: TokenSyntax, _ place: Place) -> [String] {
    let signature = signature(of: node)
    let traits: [String: Bool] = [
      "actor": node.kind == .actorDecl,
      "async": signature?.effectSpecifiers?.asyncSpecifier != nil,
      "constructor": node.kind == .initializerDecl,
      "decorated": node.asProtocol(WithAttributesSyntax.self)?.attributes.isEmpty == false,
      "generic": node.asProtocol(WithGenericParametersSyntax.self)?.genericParameterClause != nil,
      "in extension": place.holder == .extensionDecl,
      "multi-line signature": signature.map { lastLine($0) > firstLine(name) } ?? false,
      "operator": name.tokenKind == .binaryOperator(name.text),
      "quoted name": name.text.hasPrefix("`"),
      "signature": signature != nil && node.asProtocol(WithOptionalCodeBlockSyntax.self)?.body == nil,
    ]
    return traits.filter(\.value).keys.sorted() + modifiers(of: node).filter(modifierTags.contains)
  }

  private func firstLine(_ node: some SyntaxProtocol) -> Int {
    lines.location(for: node.positionAfterSkippingLeadingTrivia).line
  }

  private func lastLine(_ node: some SyntaxProtocol) -> Int {
    lines.location(for: node.endPositionBeforeTrailingTrivia).line
  }
}

func signature(of node: Syntax) -> FunctionSignatureSyntax? {
  node.as(FunctionDeclSyntax.self)?.signature ?? node.as(InitializerDeclSyntax.self)?.signature
}

func parameter(_ syntax: FunctionParameterSyntax) -> Parameter {
  Parameter(name: unquoted(syntax.secondName ?? syntax.firstName), label: syntax.secondName == nil ? nil : unquoted(syntax.firstName))
}

/// Without those that are about the setter alone, such as `private(set)`.
func modifiers(of node: Syntax) -> [String] {
  node.asProtocol(WithModifiersSyntax.self)?.modifiers.filter { $0.detail == nil }.map(\.name.text) ?? []
}

func writtenVisibility(_ node: Syntax) -> String? {
  modifiers(of: node).compactMap { visibilities[$0] }.first
}

func callableName(_ node: Syntax) -> TokenSyntax? {
  if let function = node.as(FunctionDeclSyntax.self) { return function.name }
  if let initializer = node.as(InitializerDeclSyntax.self) { return initializer.initKeyword }
  return node.as(DeinitializerDeclSyntax.self)?.deinitKeyword ?? node.as(SubscriptDeclSyntax.self)?.subscriptKeyword
}

/// The `A` and `B` of `A.B<C>`. `[A]` has none.
func typeNames(_ type: TypeSyntax) -> [TokenSyntax] {
  if let member = type.as(MemberTypeSyntax.self) { return typeNames(member.baseType) + [member.name] }
  return type.as(IdentifierTypeSyntax.self).map { [$0.name] } ?? []
}

func boundNames(_ pattern: PatternSyntax) -> [TokenSyntax] {
  if let tuple = pattern.as(TuplePatternSyntax.self) { return tuple.elements.flatMap { boundNames($0.pattern) } }
  return pattern.as(IdentifierPatternSyntax.self).map { [$0.identifier] } ?? []
}

func unquoted(_ name: TokenSyntax) -> String {
  name.text.hasPrefix("`") ? String(name.text.dropFirst().dropLast()) : name.text
}

func answer(for path: String) -> any Encodable {
  let bytes: [UInt8]
  do {
    bytes = [UInt8](try Data(contentsOf: URL(fileURLWithPath: path)))
  } catch {
    return ["error": error.localizedDescription, "reason": "unreadable"]
  }
  let tree = Parser.parse(source: String(decoding: bytes, as: UTF8.self))
  var listing = Listing(lines: SourceLocationConverter(fileName: path, tree: tree))
  // The parser returns a tree for anything.
  if tree.hasError {
    let problem = ParseDiagnosticsGenerator.diagnostics(for: tree).first { $0.diagMessage.severity == .error }
    return ["error": problem.map { "line \(listing.lines.location(for: $0.position).line): \($0.message)" } ?? "syntax error"]
  }
  listing.read(tree)
  return listing.found
}

for path in FileHandle.standardInput.readDataToEndOfFile().split(separator: 0) {
  let json = try JSONEncoder().encode(answer(for: String(decoding: path, as: UTF8.self)))
  FileHandle.standardOutput.write(json + [UInt8(ascii: "\n")])
}
