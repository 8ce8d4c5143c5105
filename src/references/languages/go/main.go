// Says what Go's own parser and type checker see in a corpus. Go 1.18 or later; the code is never built or run.
package main

import (
	"io"
	"log"
	"os"
	"strings"
)

// With no argument it lists definitions. Given GOROOT, it binds calls, imports and bases.
func main() {
	input, err := io.ReadAll(os.Stdin)
	if err != nil {
		log.Fatal(err)
	}
	selected, others, _ := strings.Cut(string(input), "\x00\x00")
	if len(os.Args) > 1 {
		printGraphs(os.Args[1], split(selected), split(others))
	} else {
		printDefinitions(split(selected))
	}
}

func split(paths string) []string {
	return strings.FieldsFunc(paths, func(r rune) bool { return r == 0 })
}
