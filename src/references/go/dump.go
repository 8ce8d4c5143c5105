package main

import (
	"encoding/json"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"log"
	"os"
	"sort"
	"strconv"
	"strings"
)

type definition struct {
	Name       string   `json:"name"`
	Kind       string   `json:"kind"`
	Owner      string   `json:"owner,omitempty"`
	Line       int      `json:"line"`
	HeaderLine int      `json:"headerLine,omitempty"`
	EndLine    int      `json:"endLine"`
	Also       string   `json:"also,omitempty"`
	Local      bool     `json:"local,omitempty"`
	Debatable  bool     `json:"debatable,omitempty"`
	Tags       []string `json:"tags,omitempty"`
}

type rejection struct {
	Error  string `json:"error"`
	Reason string `json:"reason,omitempty"`
}

// place visits the nodes that share one owner.
type place struct {
	files *token.FileSet
	found *[]definition
	// The structs that a type declaration names.
	named map[*ast.StructType]bool
	owner string
	local bool
	// What is added here counts on neither side.
	debatable bool
}

// printDefinitions lists what go/parser says each file defines.
func printDefinitions(paths []string) {
	out := json.NewEncoder(os.Stdout)
	for _, path := range paths {
		if err := out.Encode(dump(path)); err != nil {
			log.Fatal(err)
		}
	}
}

func dump(path string) any {
	source, err := os.ReadFile(path)
	if err != nil {
		return rejection{err.Error(), "unreadable"}
	}
	found := []definition{}
	// The parser wants a package clause even here.
	if len(source) == 0 {
		return found
	}
	files := token.NewFileSet()
	file, err := parser.ParseFile(files, path, source, parser.SkipObjectResolution)
	if err != nil {
		return rejection{Error: syntaxError(err)}
	}
	ast.Walk(place{files: files, found: &found, named: map[*ast.StructType]bool{}}, file)
	return found
}

func syntaxError(err error) string {
	if list, ok := err.(scanner.ErrorList); ok {
		return "line " + strconv.Itoa(list[0].Pos.Line) + ": " + list[0].Msg
	}
	return err.Error()
}

func (p place) Visit(node ast.Node) ast.Visitor {
	switch node := node.(type) {
	case *ast.FuncDecl:
		kind, tags := "function", p.functionTags(node.Name, node.Type, node.Body)
		if node.Recv != nil && len(node.Recv.List) > 0 {
			kind, p.owner = "method", ""
			receiver := node.Recv.List[0].Type
			if name := typeName(receiver); name != nil {
				p.owner = name.Name
			}
			tags["generic"] = tags["generic"] || hasTypeArguments(receiver)
		}
		p = p.add(node.Name, node, kind, tags)
		p.local = true
	case *ast.FuncLit:
		p.local = true
	case *ast.GenDecl:
		for _, spec := range node.Specs {
			switch spec := spec.(type) {
			case *ast.TypeSpec:
				p.addType(spec, node.Lparen.IsValid())
			case *ast.ValueSpec:
				p.addValues(spec, node)
			}
		}
	case *ast.StructType:
		// Tools differ on the fields of a struct that has no name.
		if !p.named[node] {
			p.addFields(node, true)
		}
	}
	return p
}

func (p place) addValues(spec *ast.ValueSpec, declaration *ast.GenDecl) {
	if p.local {
		return
	}
	for _, name := range spec.Names {
		tags := map[string]bool{"constant": declaration.Tok == token.CONST, "grouped": declaration.Lparen.IsValid()}
		p.add(name, spec, "variable", tags)
	}
}

func (p place) addFields(body *ast.StructType, debatable bool) {
	for _, field := range body.Fields.List {
		names := field.Names
		// An embedded type is a field to some tools and a base to others.
		p.debatable = debatable || len(names) == 0
		if embedded := typeName(field.Type); len(names) == 0 && embedded != nil {
			names = []*ast.Ident{embedded}
		}
		for _, name := range names {
			p.add(name, field, "field", map[string]bool{})
		}
	}
}

func (p place) addType(spec *ast.TypeSpec, grouped bool) {
	tags := map[string]bool{"alias": spec.Assign.IsValid(), "generic": spec.TypeParams != nil, "grouped": grouped}
	switch body := spec.Type.(type) {
	case *ast.StructType:
		p.named[body] = true
		p.add(spec.Name, spec, "struct", tags).addFields(body, spec.Name.Name == "_")
	case *ast.InterfaceType:
		inside := p.add(spec.Name, spec, "interface", tags)
		for _, field := range body.Methods.List {
			if signature, ok := field.Type.(*ast.FuncType); ok && len(field.Names) > 0 {
				inside.add(field.Names[0], field, "method", p.functionTags(field.Names[0], signature, nil))
			}
		}
	default:
		p.add(spec.Name, spec, "type", tags)
	}
}

// add records a definition and returns the place inside it. The blank identifier defines nothing.
func (p place) add(name *ast.Ident, whole ast.Node, kind string, tags map[string]bool) place {
	if name.Name == "_" {
		return p
	}
	tags["not exported"] = !name.IsExported()
	var held []string
	for tag, holds := range tags {
		if holds {
			held = append(held, tag)
		}
	}
	sort.Strings(held)
	added := definitionAt(p.files, name, whole, kind)
	added.Owner, added.Local, added.Debatable, added.Tags = p.owner, p.local, p.debatable, held
	if (kind == "variable" || kind == "field") && !p.debatable {
		added.Also = kind
	}
	*p.found = append(*p.found, added)
	p.owner = strings.TrimPrefix(p.owner+"."+name.Name, ".")
	return p
}

func (p place) functionTags(name *ast.Ident, signature *ast.FuncType, body *ast.BlockStmt) map[string]bool {
	return map[string]bool{
		"generic":              signature.TypeParams != nil,
		"multi-line signature": p.line(signature.End()) > p.line(name.Pos()),
		"signature":            body == nil,
	}
}

func (p place) line(position token.Pos) int {
	return lineOf(p.files, position)
}
