import { graphConformance } from '../../../../test/support/graph-conformance.js'
import { go } from './reference.js'

const files = {
  'go.mod': 'module example.com/farm\n\nrequire example.org/absent v1.0.0\n',
  'shape/shape.go': `package shape

type Shape interface{ Area() int }

type Square struct{}

func (Square) Area() int { return 1 }

type Field struct{}

func (Field) Area(unit string) int { return 2 }
func (Field) String() string       { return "" }

func Größe(s Shape) int { return s.Area() }
func First[T any](all []T) T { return all[0] }

type Solid interface {
	Shape
	Depth() int
}
`,
  'main.go': `package main

import (
	"bytes"
	"fmt"

	"example.com/farm/shape"
	"example.org/absent"
)

type tile struct {
	*shape.Square
	absent.Mixin
}

func (t tile) paint() { t.size() }
func (t tile) size() int {
	return t.Area()
}

func measure(s shape.Square) {
	func() { shape.Größe(s) }()
	shape.First[int](nil)
	open()
}

func count(n int) int { return count(n - 1) }
func buffered() string { return new(bytes.Buffer).String() }
func printed(s fmt.Stringer) string { return s.String() }
func foreign() { absent.New().Area() }
func namesake() { absent.Größe() }
func passes() { fmt.Println(count) }
func applies(f func(int) int) { f(1) }
func promoted(t shape.Square) { t.Area() }

var start = count(1)

type size int

func makes() any { return &tile{} }
func converts() size { return size(1) }
`,
  'open_unix.go': '//go:build !windows\n\npackage main\n\nfunc open() {\n}\n',
  'open_windows.go': 'package main\n\nfunc open() { buffered() }\n',
  'gen.go': '//go:build ignore\n\npackage main\n\nfunc main() { count() }\nfunc count() {}\n',
  'shape/export_test.go': 'package shape\n\nfunc Hidden() {}\n',
  'shape/shape_test.go': 'package shape_test\n\nimport "example.com/farm/shape"\n\nfunc check() { shape.Hidden() }\n',
  'unselected/use.go':
    'package unselected\n\nimport "example.com/farm/shape"\n\nfunc Make() shape.Square { return shape.Square{} }\n',
  'via/via.go': 'package via\n\nimport "example.com/farm/unselected"\n\nfunc via() { unselected.Make().Area() }\n',
  'broken.go': 'package main\nfunc broken( {\n',
}

graphConformance('Go', go(), {
  files,
  source: { exclude: 'unselected/**' },
  rejected: ['broken.go'],
  calls: [
    'shape/shape.go#Größe -> shape/shape.go#Shape.Area interface 14',
    'main.go#tile.paint -> main.go#tile.size this 16',
    'main.go#tile.size -> shape/shape.go#Square.Area this 18',
    'main.go#measure -> shape/shape.go#Größe qualified 22',
    'main.go#measure -> shape/shape.go#First qualified 23',
    'main.go#measure -> open_unix.go#open plain 24',
    'main.go#count -> main.go#count plain 27',
    'main.go#promoted -> shape/shape.go#Square.Area receiver 34',
    'main.go#passes -> main.go#count mention 32',
    'main.go#start -> main.go#count plain 36',
    'main.go#makes -> main.go#tile new 40',
    'open_unix.go#open -> main.go#buffered plain 3',
    'gen.go#main -> gen.go#count plain 5',
    'shape/shape_test.go#check -> shape/export_test.go#Hidden qualified 5',
    'via/via.go#via -> shape/shape.go#Square.Area receiver 5',
  ],
  imports: ['main.go -> example.com/farm/shape', 'shape/shape_test.go -> example.com/farm/shape'],
  inherits: ['main.go#tile -> shape/shape.go#Square', 'shape/shape.go#Solid -> shape/shape.go#Shape'],
  verdicts: {
    calls: {
      'shape/shape.go#Größe -> shape/shape.go#Square.Area': 'matched',
      'main.go#measure -> open_windows.go#open': 'matched',
      'shape/shape.go#Größe -> shape/shape.go#Field.Area': 'contradicted',
      'main.go#tile.size -> main.go#tile.paint': 'contradicted',
      'main.go#buffered -> shape/shape.go#Field.String': 'contradicted',
      'main.go#namesake -> shape/shape.go#Größe': 'contradicted',
      'gen.go#main -> main.go#count': 'contradicted',
      'main.go#applies -> main.go#buffered': 'contradicted',
      'main.go#printed -> shape/shape.go#Field.String': 'unjudged',
      'main.go#foreign -> shape/shape.go#Square.Area': 'unjudged',
      'main.go#passes -> main.go#count': 'matched',
      'main.go#applies -> main.go#count': 'unjudged',
      'main.go# -> main.go#count': 'matched',
      'main.go#converts -> main.go#size': 'neutral',
      'main.go#converts -> main.go#tile': 'contradicted',
      'shape/shape.go#Shape.Area -> shape/shape.go#Square.Area': 'neutral',
    },
    imports: {
      'main.go -> shape': 'matched',
      'main.go -> open_unix.go': 'neutral',
      'main.go -> via/via.go': 'contradicted',
    },
    inherits: {
      'shape/shape.go#Square -> shape/shape.go#Shape': 'neutral',
      'shape/shape.go#Field -> shape/shape.go#Shape': 'contradicted',
      'shape/shape.go#Square -> main.go#tile': 'contradicted',
    },
  },
  version: /^1\.\d+/,
})
