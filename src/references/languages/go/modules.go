package main

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

var (
	moduleLine   = regexp.MustCompile(`(?m)^\x{FEFF}?\s*module\s+"?([^\s"]+)`)
	localReplace = regexp.MustCompile(`(?m)^\s*(?:replace\s+)?"?([^\s"]+)"?(?:\s+v\S+)?\s+=>\s+"?(\.[^\s"]*)`)
)

// module is a go.mod of the source.
type module struct {
	folder string
	// The folder of each import path that it names: its own, and those that it replaces with a folder.
	roots map[string]string
	path  string
}

func readModule(file string) module {
	text, _ := os.ReadFile(file)
	read := module{folder: filepath.Dir(file), roots: map[string]string{}}
	for _, replace := range localReplace.FindAllStringSubmatch(string(text), -1) {
		read.roots[replace[1]] = filepath.Join(read.folder, replace[2])
	}
	if found := moduleLine.FindSubmatch(text); found != nil {
		read.path = string(found[1])
		read.roots[read.path] = read.folder
	}
	return read
}

// moduleOf is the nearest module above a folder, or nil.
func (p *program) moduleOf(folder string) *module {
	for ; folder != filepath.Dir(folder); folder = filepath.Dir(folder) {
		if found, ok := p.modules[folder]; ok {
			return &found
		}
	}
	return nil
}

// locate gives the folder of the source that an import names. With none, it says whether the package is outside or unresolved.
func (p *program) locate(path, from string) (folder string, otherwise string) {
	if p.standardFolder(path, from) != "" || path == "C" {
		return "", outside
	}
	own := p.moduleOf(from)
	var folders []string
	add := func(folder string) {
		if len(p.folders[folder]) > 0 {
			folders = append(folders, folder)
		}
	}
	addUnder := func(prefix, root string) {
		if path == prefix || strings.HasPrefix(path, prefix+"/") {
			add(filepath.Join(root, path[len(prefix):]))
		}
	}
	if strings.HasPrefix(path, ".") {
		add(filepath.Join(from, path))
	} else if own != nil {
		for prefix, root := range own.roots {
			addUnder(prefix, root)
		}
		if len(folders) == 0 {
			add(filepath.Join(own.folder, "vendor", path))
		}
	}
	if len(folders) == 0 {
		for _, other := range p.modules {
			addUnder(other.path, other.folder)
		}
	}
	for _, other := range folders {
		if other != folders[0] {
			return "", unresolved
		}
	}
	if len(folders) > 0 {
		return folders[0], ""
	}
	// Without a go.mod nothing says which import paths are the source's own.
	if own == nil {
		return "", unresolved
	}
	return "", outside
}

// standardFolder is the folder of a package of the standard library, or empty.
func (p *program) standardFolder(path, from string) string {
	if strings.Contains(strings.Split(path, "/")[0], ".") {
		// Only the library itself sees what it vendors.
		if !strings.HasPrefix(from, p.library) || p.folders[from] != nil {
			return ""
		}
		path = "vendor/" + path
	}
	folder := filepath.Join(p.library, path)
	if found, err := os.Stat(folder); err != nil || !found.IsDir() {
		return ""
	}
	return folder
}
