package main

import (
	"errors"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"path/filepath"
	"strings"
)

// program type-checks the source's packages, and those of the standard library that they import, from their text.
type program struct {
	files *token.FileSet
	// GOROOT/src
	library string
	modules map[string]module
	// The source's Go files, by folder.
	folders  map[string][]string
	parsed   map[string]*sourceFile
	imported map[string]*types.Package
	units    map[unitKey]*unit
	// The files that no platform builds with their package.
	alone map[string]bool
}

type sourceFile struct {
	path   string
	syntax *ast.File
	err    error
}

// unitKey names the files that are compiled together: a package with its tests on one platform, or a file alone.
type unitKey struct {
	folder, name, alone string
	on                  platform
}

type unit struct {
	key  unitKey
	pkg  *types.Package
	info *types.Info
}

type importerFunc func(path string) (*types.Package, error)

func (f importerFunc) Import(path string) (*types.Package, error) { return f(path) }

var errMissing = errors.New("not in the source")

func (p *program) parse(path string) *sourceFile {
	if p.parsed[path] == nil {
		syntax, err := parser.ParseFile(p.files, path, nil, parser.SkipObjectResolution|parser.ParseComments)
		p.parsed[path] = &sourceFile{path, syntax, err}
	}
	return p.parsed[path]
}

func (p *program) unitOf(file *sourceFile) *unit {
	key := unitKey{folder: filepath.Dir(file.path), name: file.syntax.Name.Name}
	if on, ok := platformFor(file); ok {
		key.on = on
	} else {
		key.alone, p.alone[file.path] = file.path, true
	}
	return p.unit(key)
}

func (p *program) unit(key unitKey) *unit {
	if p.units[key] != nil {
		return p.units[key]
	}
	var files []*ast.File
	if key.alone != "" {
		files = append(files, p.parse(key.alone).syntax)
	} else {
		files = p.packageFiles(p.folders[key.folder], key.on, key.name)
	}
	info := &types.Info{
		Types: map[ast.Expr]types.TypeAndValue{},
		Defs:  map[*ast.Ident]types.Object{},
		Uses:  map[*ast.Ident]types.Object{},
	}
	p.units[key] = &unit{key, p.check(key, files, info), info}
	return p.units[key]
}

// packageFiles parses those of the paths that a platform builds. With no name, it takes the package that others can import.
func (p *program) packageFiles(paths []string, on platform, name string) []*ast.File {
	var files []*ast.File
	forImport := name == ""
	for _, path := range paths {
		if forImport && strings.HasSuffix(path, "_test.go") || !on.builds(path) {
			continue
		}
		file := p.parse(path)
		if file.err != nil {
			continue
		}
		if name == "" && file.syntax.Name.Name != "main" {
			name = file.syntax.Name.Name
		}
		if file.syntax.Name.Name == name {
			files = append(files, file.syntax)
		}
	}
	return files
}

// check goes on after any error: what it cannot bind has no object. With no `info` it reads only declarations.
func (p *program) check(key unitKey, files []*ast.File, info *types.Info) *types.Package {
	config := types.Config{
		Error:            func(error) {},
		FakeImportC:      true,
		IgnoreFuncBodies: info == nil,
		Sizes:            types.SizesFor("gc", usual.architecture),
		Importer:         importerFunc(func(path string) (*types.Package, error) { return p.importFrom(key, path) }),
	}
	// The folder is the package's path, which tells its unexported names from another's.
	pkg, _ := config.Check(key.folder, p.files, files, info)
	return pkg
}

func (p *program) importFrom(from unitKey, path string) (*types.Package, error) {
	if path == "unsafe" {
		return types.Unsafe, nil
	}
	folder := p.standardFolder(path, from.folder)
	if folder == "" {
		folder, _ = p.locate(path, from.folder)
	}
	// An external test sees what the package's own tests export.
	if folder == from.folder && from.alone == "" && strings.HasSuffix(from.name, "_test") {
		from.name = strings.TrimSuffix(from.name, "_test")
		return p.unit(from).pkg, nil
	}
	if _, known := p.imported[folder]; !known && folder != "" {
		// An import cycle finds it so.
		p.imported[folder] = nil
		paths := p.folders[folder]
		if paths == nil {
			paths = goFilesIn(folder)
		}
		if files := p.packageFiles(paths, usual, ""); len(files) > 0 {
			p.imported[folder] = p.check(unitKey{folder: folder}, files, nil)
		}
	}
	if p.imported[folder] == nil {
		return nil, errMissing
	}
	return p.imported[folder], nil
}

func goFilesIn(folder string) []string {
	var paths []string
	entries, _ := os.ReadDir(folder)
	for _, entry := range entries {
		if strings.HasSuffix(entry.Name(), ".go") {
			paths = append(paths, filepath.Join(folder, entry.Name()))
		}
	}
	return paths
}
