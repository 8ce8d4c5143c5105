package main

import (
	"go/build"
	"go/build/constraint"
	"path/filepath"
)

// platform is what build constraints are tested against.
type platform struct {
	system, architecture, tag string
}

// The same on every machine, so that results are.
var usual = platform{system: "linux", architecture: "amd64"}

var otherPlatforms = []platform{
	{"windows", "amd64", ""}, {"darwin", "arm64", ""}, {"freebsd", "amd64", ""}, {"openbsd", "amd64", ""},
	{"netbsd", "amd64", ""}, {"solaris", "amd64", ""}, {"plan9", "amd64", ""}, {"js", "wasm", ""},
	{"linux", "arm64", ""}, {"linux", "386", ""},
}

func (on platform) builds(path string) bool {
	context := build.Default
	context.GOOS, context.GOARCH, context.CgoEnabled, context.ToolTags = on.system, on.architecture, false, nil
	context.BuildTags = []string{on.tag}
	matches, _ := context.MatchFile(filepath.Dir(path), filepath.Base(path))
	return matches
}

// platformFor finds a platform that builds a file. With none, as for `//go:build ignore`, the file is a program of its own.
func platformFor(file *sourceFile) (platform, bool) {
	for _, tag := range append([]string{""}, buildTags(file)...) {
		for _, on := range append([]platform{usual}, otherPlatforms...) {
			on.tag = tag
			if tag != "ignore" && on.builds(file.path) {
				return on, true
			}
		}
	}
	return platform{}, false
}

func buildTags(file *sourceFile) []string {
	var tags []string
	for _, group := range file.syntax.Comments {
		for _, comment := range group.List {
			if comment.Pos() > file.syntax.Package {
				return tags
			}
			if test, err := constraint.Parse(comment.Text); err == nil {
				test.Eval(func(tag string) bool {
					tags = append(tags, tag)
					return true
				})
			}
		}
	}
	return tags
}
