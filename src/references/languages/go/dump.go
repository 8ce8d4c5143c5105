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
	Name          string   `json:"name"`
	Kind          string   `json:"kind"`
	Owner         string   `json:"owner,omitempty"`
	Line          int      `json:"line"`
	HeaderLine    int      `json:"headerLine,omitempty"`
	EndLine       int      `json:"endLine"`
	Also          string   `json:"also,omitempty"`
	Local         bool     `json:"local,omitempty"`
	Debatable     bool     `json:"debatable,omitempty"`
	Tags          []string `json:"tags,omitempty"`
	OtherEndLines []int    `json:"otherEndLines,omitempty"`
	AnyOwner      bool     `json:"anyOwner,omitempty"`
	// A pointer, so that an empty list is printed.
	Parameters *[]parameter `json:"parameters,omitempty"`
	Visibility string       `json:"visibility,omitempty"`
}

type rejection struct {
	Error  string `json:"error"`
	Reason string `json:"reason,omitempty"`
}

// place visits the nodes that share one owner.
type place struct {
	files *token.FileSet
	found *[]definition
	// The structs and interfaces that a type declaration names.
	named map[ast.Node]bool
	owner string
	local bool
	// What is added here counts on neither side.
	debatable bool
	anyOwner  bool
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
	ast.Walk(place{files: files, found: &found, named: map[ast.Node]bool{}}, file)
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
		p = p.add(node.Name, node, kind, tags, parametersOf(node.Recv, node.Type))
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
			nameless := p
			nameless.anyOwner = true
			nameless.addFields(node, true)
		}
	case *ast.InterfaceType:
		// So they do on the methods of such an interface.
		if !p.named[node] {
			nameless := p
			nameless.debatable = true
			for _, field := range node.Methods.List {
				for _, name := range field.Names {
					nameless.add(name, field, "method", map[string]bool{}, nil)
				}
			}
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
		p.add(name, spec, "variable", tags, nil)
		if added := &(*p.found)[len(*p.found)-1]; len(spec.Names) > 1 && added.Line < added.EndLine {
			added.OtherEndLines = []int{added.Line}
		}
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
			p.add(name, field, "field", map[string]bool{}, nil)
		}
	}
}

func (p place) addType(spec *ast.TypeSpec, grouped bool) {
	tags := map[string]bool{"alias": spec.Assign.IsValid(), "generic": spec.TypeParams != nil, "grouped": grouped}
	switch body := spec.Type.(type) {
	case *ast.StructType:
		p.named[body] = true
		p.add(spec.Name, spec, "struct", tags, nil).addFields(body, spec.Name.Name == "_")
	case *ast.InterfaceType:
		p.named[body] = true
		inside := p.add(spec.Name, spec, "interface", tags, nil)
		for _, field := range body.Methods.List {
			if signature, ok := field.Type.(*ast.FuncType); ok && len(field.Names) > 0 {
				inside.add(field.Names[0], field, "method", p.functionTags(field.Names[0], signature, nil), parametersOf(nil, signature))
			} else if embedded := typeName(field.Type); embedded != nil {
				base := inside
				base.debatable = true
				base.add(embedded, field, "field", map[string]bool{}, nil)
			}
		}
	default:
		p.add(spec.Name, spec, "type", tags, nil)
	}
}

// add records a definition and returns the place inside it. The blank identifier defines nothing, yet some tools list it.
func (p place) add(name *ast.Ident, whole ast.Node, kind string, tags map[string]bool, parameters *[]parameter) place {
	outer := p
	p.debatable = p.debatable || name.Name == "_"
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
	added.Parameters, added.AnyOwner = parameters, p.anyOwner
	if !p.local {
		added.Visibility = visibilityOf(name)
	}
	if (kind == "variable" || kind == "field") && !p.debatable {
		added.Also = kind
	}
	*p.found = append(*p.found, added)
	if name.Name == "_" {
		return outer
	}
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
