// What a file says before any name is resolved. Places are offsets in bytes. `syntax.ts` describes the fields.
import Foundation
import SwiftParser
import SwiftParserDiagnostics
import SwiftSyntax

struct Name: Encodable {
  let text: String
  let at: Int

  init(_ token: TokenSyntax, as text: String? = nil) {
    self.text = text ?? (token.text.hasPrefix("`") ? String(token.text.dropFirst().dropLast()) : token.text)
    at = token.positionAfterSkippingLeadingTrivia.utf8Offset
  }
}

struct Item: Encodable {
  let kind: String
  let name: Name
  let owner: String
  let start: Int
  let end: Int
  let isRequirement: Bool
  let bases: [Name]
}

struct Site: Encodable {
  let name: Name?
  let at: Int
  let role: String
  var base: Int?
}

struct Import: Encodable {
  let module: String
  let start: Int
  let end: Int
  let isExported: Bool
}

struct Target: Encodable {
  let name: String
  let path: String?
  let isTest: Bool
}

private struct Scope {
  var owners: [String] = []
  var isLocal = false
  var inProtocol = false
  var inPattern = false
}

private let typeKinds: Set<SyntaxKind> = [
  .classDecl, .actorDecl, .structDecl, .enumDecl, .protocolDecl, .typeAliasDecl, .associatedTypeDecl,
]
private let codeKinds: Set<SyntaxKind> = [.codeBlock, .closureExpr, .accessorBlock, .switchCase]
/// Neither `[Int]()` nor `{ … }()` calls a function that has a name.
private let literalKinds: Set<SyntaxKind> = [.arrayExpr, .dictionaryExpr, .closureExpr]
private let targetMakers: Set<String> = ["target", "executableTarget", "testTarget", "macro", "plugin"]

struct FileSyntax: Encodable {
  var error: String?
  var items: [Item] = []
  var sites: [Site] = []
  var imports: [Import] = []
  var targets: [Target] = []

  init(path: String) throws {
    let tree = Parser.parse(source: String(decoding: try Data(contentsOf: URL(fileURLWithPath: path)), as: UTF8.self))
    if tree.hasError, let problem = ParseDiagnosticsGenerator.diagnostics(for: tree).first {
      let line = SourceLocationConverter(fileName: path, tree: tree).location(for: problem.position).line
      error = "line \(line): \(problem.message)"
    }
    // An explicit stack, since a long chain of calls nests deeply.
    var stack = [(Syntax(tree), Scope())]
    while let (node, scope) = stack.popLast() {
      let inside = declare(node, scope)
      readCode(node, scope)
      for child in node.children(viewMode: .sourceAccurate).reversed() where isCode(child) { stack.append((child, inside)) }
    }
  }

  /// Records what the node declares, and returns the scope of its children.
  private mutating func declare(_ node: Syntax, _ scope: Scope) -> Scope {
    var inside = scope
    func add(_ kind: String, _ name: Name, owners: [String] = scope.owners, start: Syntax = node) {
      let inherited = node.asProtocol(DeclGroupSyntax.self)?.inheritanceClause?.inheritedTypes.map(\.type) ?? []
      let aliased = node.as(TypeAliasDeclSyntax.self).map { [$0.initializer.value] } ?? []
      items.append(
        Item(
          kind: kind, name: name, owner: owners.joined(separator: "."), start: start.positionAfterSkippingLeadingTrivia.utf8Offset,
          end: node.endPositionBeforeTrailingTrivia.utf8Offset, isRequirement: scope.inProtocol,
          bases: (inherited + aliased).flatMap(members).compactMap { path(of: $0).last }))
      inside.owners = owners + [name.text]
      inside.inProtocol = node.kind == .protocolDecl
    }
    if typeKinds.contains(node.kind), let name = node.asProtocol(NamedDeclSyntax.self)?.name {
      add(node.kind == .typeAliasDecl ? "alias" : "type", Name(name))
      inside.isLocal = false
    } else if let extended = node.as(ExtensionDeclSyntax.self)?.extendedType, let first = extended.firstToken(viewMode: .sourceAccurate) {
      let names = path(of: extended)
      add("extension", names.last ?? Name(first, as: extended.trimmedDescription), owners: names.dropLast().map(\.text))
    } else if let initializer = node.as(InitializerDeclSyntax.self) {
      add("constructor", Name(initializer.initKeyword))
    } else if let name = node.as(FunctionDeclSyntax.self)?.name ?? node.as(DeinitializerDeclSyntax.self)?.deinitKeyword
      ?? node.as(SubscriptDeclSyntax.self)?.subscriptKeyword
    {
      add("function", Name(name))
    } else if let name = node.as(EnumCaseElementSyntax.self)?.name ?? node.as(MacroDeclSyntax.self)?.name {
      add("other", Name(name))
    } else if !scope.isLocal, let binding = node.as(PatternBindingSyntax.self), let list = node.parent, let variables = list.parent {
      let hasBody = binding.accessorBlock != nil && !scope.inProtocol
      for name in binding.pattern.tokens(viewMode: .sourceAccurate) where name.parent?.kind == .identifierPattern {
        add(hasBody ? "property" : "other", Name(name), start: node.position == list.position ? variables : node)
      }
    } else if codeKinds.contains(node.kind) {
      inside.isLocal = true
    }
    if node.kind == .expressionPattern { inside.inPattern = true }
    return inside
  }

  private mutating func readCode(_ node: Syntax, _ scope: Scope) {
    if let declaration = node.as(ImportDeclSyntax.self), let module = declaration.path.first?.name {
      imports.append(
        Import(
          module: Name(module).text, start: node.positionAfterSkippingLeadingTrivia.utf8Offset,
          end: node.endPositionBeforeTrailingTrivia.utf8Offset,
          isExported: declaration.attributes.contains { $0.trimmedDescription == "@_exported" }))
    } else if let call = node.as(FunctionCallExprSyntax.self) {
      if let target = target(call) { targets.append(target) }
      if referenceIn(call.calledExpression) == nil && !literalKinds.contains(call.calledExpression.kind) {
        sites.append(Site(name: nil, at: call.calledExpression.endPositionBeforeTrailingTrivia.utf8Offset - 1, role: "plain"))
      }
    } else if let reference = node.as(DeclReferenceExprSyntax.self) {
      // In `case .some(let x)`, nothing is called.
      sites.append(site(of: reference, mayBeCalled: !scope.inPattern))
    }
  }
}

/// The `os(iOS)` of an `#if` is no call.
private func isCode(_ node: Syntax) -> Bool {
  node.kind != .token && node.parent?.as(IfConfigClauseSyntax.self)?.condition?.id != node.id
}

private func site(of reference: DeclReferenceExprSyntax, mayBeCalled: Bool) -> Site {
  let name = Name(reference.baseName)
  var whole = Syntax(reference)
  while let outer = whole.parent?.as(ExprSyntax.self), referenceIn(outer)?.id == reference.id { whole = Syntax(outer) }
  guard mayBeCalled, whole.parent?.as(FunctionCallExprSyntax.self)?.calledExpression.id == whole.id else {
    return Site(name: name, at: name.at, role: "value")
  }
  guard let member = reference.parent?.as(MemberAccessExprSyntax.self), member.declName.id == reference.id else {
    return Site(name: name, at: name.at, role: "plain")
  }
  guard let base = member.base else { return Site(name: name, at: name.at, role: "qualified") }
  if base.kind == .superExpr { return Site(name: name, at: name.at, role: "super") }
  let before = referenceIn(base)?.baseName
  return Site(name: name, at: name.at, role: before?.text == "self" ? "this" : "receiver", base: before.map { Name($0).at })
}

/// The `c` of `c`, `a.b.c`, `c<T>`, `c?` and `c!`.
private func referenceIn(_ expression: ExprSyntax) -> DeclReferenceExprSyntax? {
  let inner =
    expression.as(GenericSpecializationExprSyntax.self)?.expression ?? expression.as(OptionalChainingExprSyntax.self)?.expression
    ?? expression.as(ForceUnwrapExprSyntax.self)?.expression
  return inner.flatMap(referenceIn) ?? expression.as(MemberAccessExprSyntax.self)?.declName ?? expression.as(DeclReferenceExprSyntax.self)
}

/// The `A` and `B` of `A & B`, without attributes such as `@unchecked`.
private func members(of type: TypeSyntax) -> [TypeSyntax] {
  if let attributed = type.as(AttributedTypeSyntax.self) { return members(of: attributed.baseType) }
  return type.as(CompositionTypeSyntax.self)?.elements.map(\.type) ?? [type]
}

/// The `A` and `B` of `A.B<C>`. `[A]` has none.
private func path(of type: TypeSyntax) -> [Name] {
  if let member = type.as(MemberTypeSyntax.self) { return path(of: member.baseType) + [Name(member.name)] }
  return type.as(IdentifierTypeSyntax.self).map { [Name($0.name)] } ?? []
}

/// `.target(name: "A", path: "Source")`, as a package's manifest has it.
private func target(_ call: FunctionCallExprSyntax) -> Target? {
  func literal(_ label: String) -> String? {
    call.arguments.first { $0.label?.text == label }?.expression.as(StringLiteralExprSyntax.self)?.representedLiteralValue
  }
  guard let maker = referenceIn(call.calledExpression)?.baseName.text, targetMakers.contains(maker), let name = literal("name") else {
    return nil
  }
  return Target(name: name, path: literal("path"), isTest: maker == "testTarget")
}
