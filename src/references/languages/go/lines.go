package main

import (
	"go/ast"
	"go/token"
	"strings"
)

func definitionAt(files *token.FileSet, name *ast.Ident, whole ast.Node, kind string) definition {
	found := definition{Name: name.Name, Kind: kind, Line: lineOf(files, name.Pos()), EndLine: lastLine(files, whole)}
	if first := lineOf(files, whole.Pos()); first < found.Line {
		found.HeaderLine = first
	}
	return found
}

// lineOf ignores `//line` directives, which point into other files.
func lineOf(files *token.FileSet, position token.Pos) int {
	return files.PositionFor(position, false).Line
}

// lastLine counts a raw string's lines itself: the parser drops its carriage returns, and so misplaces its end.
func lastLine(files *token.FileSet, node ast.Node) int {
	last := lineOf(files, node.End()-1)
	ast.Inspect(node, func(part ast.Node) bool {
		if text, ok := part.(*ast.BasicLit); ok && text.End() == node.End() {
			last = lineOf(files, text.Pos()) + strings.Count(text.Value, "\n")
		}
		return part != nil && part.End() == node.End()
	})
	return last
}
