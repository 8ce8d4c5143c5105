package main

import (
	"encoding/json"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"log"
	"os"
	"path/filepath"
	"strconv"
	"strings"
)

const outside, unresolved, dynamic = "outside", "unresolved", "dynamic"

// These are the shapes of references/graph/contract.ts.
type fileGraph struct {
	File         string         `json:"file"`
	Error        string         `json:"error,omitempty"`
	Declarations []*declaration `json:"declarations"`
	Calls        []link         `json:"calls"`
	Uses         []link         `json:"uses"`
	Imports      []link         `json:"imports"`
	Packages     []string       `json:"packages"`
}

type declaration struct {
	definition
	ID        string   `json:"id"`
	Within    string   `json:"within,omitempty"`
	Abstract  bool     `json:"abstract,omitempty"`
	Overrides []string `json:"overrides"`
	Bases     []link   `json:"bases"`
	Satisfies []string `json:"satisfies"`
}

// link is a call, a use, an import or a base.
type link struct {
	Caller string `json:"caller,omitempty"`
	Name   string `json:"name,omitempty"`
	Line   int    `json:"line,omitempty"`
	Shape  string `json:"shape,omitempty"`
	To     any    `json:"to"`
	// For a call of a variable or a field, that.
	Candidates []string `json:"candidates,omitempty"`
}

// printGraphs prints what go/types binds in each selected file. Nothing is built, downloaded or run.
func printGraphs(goroot string, selected, others []string) {
	p := &program{
		files:    token.NewFileSet(),
		library:  filepath.Join(goroot, "src"),
		modules:  map[string]module{},
		folders:  map[string][]string{},
		parsed:   map[string]*sourceFile{},
		imported: map[string]*types.Package{},
		alone:    map[string]bool{},
		units:    map[unitKey]*unit{},
	}
	for _, path := range append(others, selected...) {
		folder := filepath.Dir(path)
		if filepath.Base(path) == "go.mod" {
			p.modules[folder] = readModule(path)
		} else {
			p.folders[folder] = append(p.folders[folder], path)
		}
	}
	family := newFamily(p)
	var graphs []*fileGraph
	for _, path := range selected {
		graphs = append(graphs, p.graphOf(p.parse(path), family))
	}
	family.relate(graphs)
	out := json.NewEncoder(os.Stdout)
	for _, graph := range graphs {
		if err := out.Encode(graph); err != nil {
			log.Fatal(err)
		}
	}
}

func (p *program) graphOf(file *sourceFile, family *family) *fileGraph {
	graph := &fileGraph{File: file.path}
	if file.err != nil {
		graph.Error = syntaxError(file.err)
		return graph
	}
	unit := p.unitOf(file)
	folder := unit.key.folder
	if unit.key.alone == "" && !strings.HasSuffix(unit.key.name, "_test") {
		graph.Packages = []string{folder}
	} else {
		graph.Packages = []string{folder + " " + unit.key.name}
	}
	for _, spec := range file.syntax.Imports {
		path, _ := strconv.Unquote(spec.Path.Value)
		imported := link{Name: path, Line: p.line(spec.Path.Pos())}
		if target, otherwise := p.locate(path, folder); target != "" {
			imported.To = map[string]string{"package": target}
		} else {
			imported.To = otherwise
		}
		graph.Imports = append(graph.Imports, imported)
	}
	ast.Walk(binder{program: p, unit: unit, graph: graph, family: family, called: map[*ast.Ident]bool{}}, file.syntax)
	return graph
}

// id is the same for each platform's version of a function or type, and for each time that its package is checked.
func (p *program) id(object types.Object) string {
	if object.Pkg() == nil {
		return object.Name()
	}
	owner, scope := "", object.Parent()
	if receiver := receiverOf(object); receiver != nil {
		named, ok := receiver.(*types.Named)
		if !ok {
			return p.position(object)
		}
		owner, scope = named.Obj().Name(), named.Obj().Parent()
	}
	// A package can have many of these.
	repeatable := owner == "" && (object.Name() == "init" || object.Name() == "main")
	if scope != object.Pkg().Scope() || repeatable || p.alone[p.files.PositionFor(object.Pos(), false).Filename] {
		return p.position(object)
	}
	return strings.Join([]string{object.Pkg().Path(), object.Pkg().Name(), owner, object.Name()}, " ")
}

func (p *program) position(object types.Object) string {
	return fmt.Sprint(p.files.PositionFor(object.Pos(), false))
}

func (p *program) line(position token.Pos) int {
	return lineOf(p.files, position)
}

// receiverOf is the T of a method of T or *T, or nil.
func receiverOf(object types.Object) types.Type {
	function, ok := object.(*types.Func)
	if !ok {
		return nil
	}
	signature, ok := function.Type().(*types.Signature)
	if !ok || signature.Recv() == nil {
		return nil
	}
	receiver := unalias(signature.Recv().Type())
	if pointer, ok := receiver.(*types.Pointer); ok {
		return unalias(pointer.Elem())
	}
	return receiver
}

// unalias is types.Unalias, which came with Go 1.22.
func unalias(t types.Type) types.Type {
	if alias, ok := t.(interface{ Rhs() types.Type }); ok {
		return unalias(alias.Rhs())
	}
	return t
}
