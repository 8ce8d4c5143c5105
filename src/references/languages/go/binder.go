package main

import (
	"go/ast"
	"go/types"
)

// binder visits the nodes of one file that share a caller.
type binder struct {
	*program
	unit   *unit
	graph  *fileGraph
	family *family
	// The names that a call has accounted for.
	called   map[*ast.Ident]bool
	caller   string
	receiver types.Object
	// In a function, with a name or without.
	local bool
}

func (b binder) Visit(node ast.Node) ast.Visitor {
	switch node := node.(type) {
	case *ast.FuncDecl:
		declared := b.declare(node.Name, node, "function")
		b.caller, b.local = declared.ID, true
		if node.Recv != nil && len(node.Recv.List) > 0 {
			receiver := node.Recv.List[0]
			if name := typeName(receiver.Type); name != nil {
				declared.Owner = name.Name
			}
			if len(receiver.Names) > 0 {
				b.receiver = b.unit.info.Defs[receiver.Names[0]]
			}
		}
	case *ast.FuncLit:
		b.local = true
	case *ast.ValueSpec:
		b.declareValues(node.Names, node, "")
	case *ast.CompositeLit:
		b.addConstruction(node)
	case *ast.TypeSpec:
		b.declareType(node)
	case *ast.CallExpr:
		b.addCall(node)
	case *ast.SelectorExpr:
		if b.unit.info.Uses[node.Sel] == nil && !b.called[node.Sel] && b.unbound(node) == unresolved {
			b.graph.Uses = append(b.graph.Uses, link{Caller: b.caller, Name: node.Sel.Name, To: unresolved})
		}
	case *ast.Ident:
		if function, ok := b.unit.info.Uses[node].(*types.Func); ok && !b.called[node] {
			b.graph.Uses = append(b.graph.Uses, link{Caller: b.caller, Line: b.line(node.Pos()), To: b.target(function)})
		}
	}
	return b
}

func (b binder) declare(name *ast.Ident, whole ast.Node, kind string) *declaration {
	declared := &declaration{Within: b.caller, ID: b.files.PositionFor(name.Pos(), false).String()}
	declared.definition = definitionAt(b.files, name, whole, kind)
	if object := b.unit.info.Defs[name]; object != nil {
		declared.ID = b.id(object)
	}
	if name.Name != "_" {
		b.graph.Declarations = append(b.graph.Declarations, declared)
	}
	return declared
}

func (b binder) declareValues(names []*ast.Ident, whole ast.Node, owner string) {
	if b.local {
		return
	}
	for _, name := range names {
		b.declare(name, whole, "other").Owner = owner
	}
}

func (b binder) declareType(spec *ast.TypeSpec) {
	declared := b.declare(spec.Name, spec, "type")
	if object := b.unit.info.Defs[spec.Name]; object != nil {
		b.family.addType(declared, object.Type())
	}
	var members []*ast.Field
	switch body := spec.Type.(type) {
	case *ast.StructType:
		members = body.Fields.List
		for _, member := range members {
			b.declareValues(member.Names, member, spec.Name.Name)
		}
	case *ast.InterfaceType:
		members = body.Methods.List
		for _, member := range members {
			if len(member.Names) > 0 {
				method := b.declare(member.Names[0], member, "function")
				method.Owner, method.Abstract = spec.Name.Name, true
			}
		}
	}
	for _, member := range members {
		if name := typeName(member.Type); name != nil && len(member.Names) == 0 {
			b.addBase(declared, name, member.Type)
		}
	}
}

func (b binder) addBase(declared *declaration, name *ast.Ident, written ast.Expr) {
	if pointer, ok := written.(*ast.StarExpr); ok {
		written = pointer.X
	}
	base := link{Name: name.Name, Line: b.line(name.Pos()), To: b.unbound(written)}
	if object, ok := b.unit.info.Uses[name].(*types.TypeName); ok {
		base.To = b.id(object)
		// An alias stands for its type, and an edge to the alias itself is no mistake.
		if named, ok := unalias(object.Type()).(*types.Named); ok && object.IsAlias() {
			base.To = b.id(named.Obj())
			declared.Satisfies = append(declared.Satisfies, b.id(object))
		}
	}
	declared.Bases = append(declared.Bases, base)
}

func (b binder) addConstruction(literal *ast.CompositeLit) {
	name := typeName(literal.Type)
	if name == nil {
		// The inner braces of []T{{1}}.
		b.useType(b.unit.info.Types[literal].Type)
		return
	}
	site := link{Caller: b.caller, Name: name.Name, Line: b.line(name.Pos()), Shape: "new", To: b.unbound(literal.Type)}
	if object, ok := b.unit.info.Uses[name].(*types.TypeName); ok {
		site.To = b.id(object)
		b.useType(unalias(object.Type()))
	}
	b.called[name] = true
	b.graph.Calls = append(b.graph.Calls, site)
}

// useType notes a type that is made or converted to with no call.
func (b binder) useType(used types.Type) {
	if pointer, ok := used.(*types.Pointer); ok {
		used = pointer.Elem()
	}
	if named, ok := used.(*types.Named); ok {
		b.graph.Uses = append(b.graph.Uses, link{Caller: b.caller, To: b.id(named.Obj())})
	}
}

func (b binder) addCall(call *ast.CallExpr) {
	callee := b.withoutTypeArguments(call.Fun)
	site := link{Caller: b.caller, Line: b.line(call.Lparen), Shape: "plain", To: dynamic}
	var name *ast.Ident
	switch callee := callee.(type) {
	case *ast.Ident:
		name = callee
	case *ast.SelectorExpr:
		name, site.Shape = callee.Sel, b.shapeOf(callee.X)
	case *ast.IndexExpr, *ast.CallExpr, *ast.TypeAssertExpr, *ast.StarExpr, *ast.UnaryExpr:
		// A value with no name.
	default:
		// A literal that is called at once is part of its caller, and a type makes a conversion.
		return
	}
	if b.unit.info.Types[callee].IsType() {
		b.useType(b.unit.info.Types[callee].Type)
		return
	}
	if name != nil {
		b.called[name] = true
		site.Name, site.Line = name.Name, b.line(name.Pos())
		switch object := b.unit.info.Uses[name].(type) {
		case *types.Func:
			site.To = b.target(object)
		case *types.Builtin:
			site.To = outside
			if name.Name == "new" || name.Name == "make" {
				b.useType(b.unit.info.Types[call].Type)
			}
		case *types.Var:
			site.Candidates = []string{b.id(object)}
		case *types.TypeName:
			b.useType(object.Type())
			return
		case nil:
			site.To = b.unbound(callee)
		}
	}
	b.graph.Calls = append(b.graph.Calls, site)
}

// withoutTypeArguments is the f of (f[int]), but leaves table[key] whole.
func (b binder) withoutTypeArguments(callee ast.Expr) ast.Expr {
	switch outer := callee.(type) {
	case *ast.ParenExpr:
		return b.withoutTypeArguments(outer.X)
	case *ast.IndexListExpr:
		return outer.X
	case *ast.IndexExpr:
		if _, generic := b.unit.info.Uses[typeName(outer.X)].(*types.Func); generic || b.unbound(outer.X) == outside {
			return outer.X
		}
	}
	return callee
}

func (b binder) shapeOf(qualifier ast.Expr) string {
	name, _ := qualifier.(*ast.Ident)
	object := b.unit.info.Uses[name]
	if _, isPackage := object.(*types.PkgName); isPackage || b.unit.info.Types[qualifier].IsType() {
		return "qualified"
	}
	if object != nil && object == b.receiver {
		return "this"
	}
	return "receiver"
}

func (b binder) target(function *types.Func) string {
	b.family.addInterface(receiverOf(function), "")
	return b.id(function)
}

// unbound is the target of a name that has no object. In a package that is known to be elsewhere, it is outside.
func (b binder) unbound(expression ast.Expr) string {
	selector, ok := expression.(*ast.SelectorExpr)
	if !ok || b.unit.info.Uses[selector.Sel] != nil {
		return unresolved
	}
	qualifier, _ := selector.X.(*ast.Ident)
	imported, ok := b.unit.info.Uses[qualifier].(*types.PkgName)
	// A package that was checked has its folder for a path.
	if !ok || b.folders[imported.Imported().Path()] != nil {
		return unresolved
	}
	if _, otherwise := b.locate(imported.Imported().Path(), b.unit.key.folder); otherwise == outside {
		return outside
	}
	return unresolved
}
