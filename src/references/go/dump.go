// Lists what go/parser says each file defines. Go 1.18 or later; the code is parsed, never run.
package main

import (
	"encoding/json"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"io"
	"log"
	"os"
	"sort"
	"strconv"
	"strings"
)

type definition struct {
	Name  string   `json:"name"`
	Kind  string   `json:"kind"`
	Owner string   `json:"owner,omitempty"`
	Line  int      `json:"line"`
	Local bool     `json:"local,omitempty"`
	Tags  []string `json:"tags,omitempty"`
}

type rejection struct {
	Error  string `json:"error"`
	Reason string `json:"reason,omitempty"`
}

// place visits the nodes that share one owner.
type place struct {
	files *token.FileSet
	found *[]definition
	owner string
	local bool
}

func main() {
	paths, err := io.ReadAll(os.Stdin)
	if err != nil {
		log.Fatal(err)
	}
	out := json.NewEncoder(os.Stdout)
	for _, path := range strings.FieldsFunc(string(paths), func(r rune) bool { return r == 0 }) {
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
	if list, ok := err.(scanner.ErrorList); ok {
		return rejection{Error: "line " + strconv.Itoa(list[0].Pos.Line) + ": " + list[0].Msg}
	} else if err != nil {
		return rejection{Error: err.Error()}
	}
	ast.Walk(place{files: files, found: &found}, file)
	return found
}

func (p place) Visit(node ast.Node) ast.Visitor {
	switch node := node.(type) {
	case *ast.FuncDecl:
		kind, tags := "function", p.functionTags(node.Name, node.Type, node.Body)
		if node.Recv != nil && len(node.Recv.List) > 0 {
			kind, p.owner = "method", receiverName(node.Recv.List[0].Type, tags)
		}
		p = p.add(node.Name, kind, tags)
		p.local = true
	case *ast.FuncLit:
		p.local = true
	case *ast.GenDecl:
		for _, spec := range node.Specs {
			if spec, ok := spec.(*ast.TypeSpec); ok {
				p.addType(spec, node.Lparen.IsValid())
			}
		}
	}
	return p
}

func (p place) addType(spec *ast.TypeSpec, grouped bool) {
	tags := map[string]bool{"alias": spec.Assign.IsValid(), "generic": spec.TypeParams != nil, "grouped": grouped}
	switch body := spec.Type.(type) {
	case *ast.StructType:
		p.add(spec.Name, "struct", tags)
	case *ast.InterfaceType:
		inside := p.add(spec.Name, "interface", tags)
		for _, field := range body.Methods.List {
			if signature, ok := field.Type.(*ast.FuncType); ok && len(field.Names) > 0 {
				inside.add(field.Names[0], "method", p.functionTags(field.Names[0], signature, nil))
			}
		}
	default:
		p.add(spec.Name, "type", tags)
	}
}

// add records a definition and returns the place inside it. The blank identifier defines nothing.
func (p place) add(name *ast.Ident, kind string, tags map[string]bool) place {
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
	*p.found = append(*p.found, definition{name.Name, kind, p.owner, p.line(name.Pos()), p.local, held})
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

// line ignores `//line` directives, which point into other files.
func (p place) line(position token.Pos) int {
	return p.files.PositionFor(position, false).Line
}

// receiverName is the T of (*T[K]). Type parameters make the method generic.
func receiverName(receiver ast.Expr, tags map[string]bool) string {
	switch receiver := receiver.(type) {
	case *ast.Ident:
		return receiver.Name
	case *ast.StarExpr:
		return receiverName(receiver.X, tags)
	case *ast.ParenExpr:
		return receiverName(receiver.X, tags)
	case *ast.IndexExpr:
		tags["generic"] = true
		return receiverName(receiver.X, tags)
	case *ast.IndexListExpr:
		tags["generic"] = true
		return receiverName(receiver.X, tags)
	}
	return ""
}
