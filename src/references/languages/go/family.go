package main

import (
	"go/types"
	"reflect"
	"sort"
)

// family works out which of the source's types satisfy which interfaces: its own, and any whose method it uses.
type family struct {
	*program
	// The method set of each declared type, by the methods' ids.
	methods map[*declaration]map[string]*types.Func
	// The id of each interface that the source declares, and "" for the others.
	interfaces map[*types.Interface]string
}

func newFamily(p *program) *family {
	return &family{p, map[*declaration]map[string]*types.Func{}, map[*types.Interface]string{}}
}

func (f *family) addType(declared *declaration, t types.Type) {
	f.addInterface(t, declared.ID)
	if !types.IsInterface(t) {
		t = types.NewPointer(t)
	}
	set := types.NewMethodSet(t)
	f.methods[declared] = map[string]*types.Func{}
	for i := 0; i < set.Len(); i++ {
		method := set.At(i).Obj().(*types.Func)
		f.methods[declared][method.Id()] = method
	}
}

func (f *family) addInterface(t types.Type, id string) {
	if t == nil {
		return
	}
	if face, ok := t.Underlying().(*types.Interface); ok && face.NumMethods() > 0 && f.interfaces[face] == "" {
		f.interfaces[face] = id
	}
}

// relate fills in `satisfies` and `overrides`.
func (f *family) relate(graphs []*fileGraph) {
	byFirstMethod := map[string][]*types.Interface{}
	for face := range f.interfaces {
		byFirstMethod[face.Method(0).Id()] = append(byFirstMethod[face.Method(0).Id()], face)
	}
	overrides := map[string][]string{}
	for declared, methods := range f.methods {
		for name := range methods {
			for _, face := range byFirstMethod[name] {
				if !satisfies(methods, face) {
					continue
				}
				declared.Satisfies = append(declared.Satisfies, f.interfaces[face])
				for i := 0; i < face.NumMethods(); i++ {
					// One interface's method does not run when another's is called.
					if method := methods[face.Method(i).Id()]; !isAbstract(method) {
						overrides[f.id(method)] = append(overrides[f.id(method)], f.id(face.Method(i)))
					}
				}
			}
		}
	}
	for _, graph := range graphs {
		for _, declared := range graph.Declarations {
			declared.Overrides = distinct(overrides[declared.ID], declared.ID)
			declared.Satisfies = distinct(declared.Satisfies, declared.ID)
		}
	}
}

func isAbstract(method *types.Func) bool {
	receiver := receiverOf(method)
	return receiver != nil && types.IsInterface(receiver)
}

// satisfies stands in for types.Implements, to which a package with its tests and the same one without have different types.
func satisfies(methods map[string]*types.Func, face *types.Interface) bool {
	for i := 0; i < face.NumMethods(); i++ {
		method := methods[face.Method(i).Id()]
		if method == nil || !couldBeSame(method.Type(), face.Method(i).Type()) {
			return false
		}
	}
	return true
}

func couldBeSame(a, b types.Type) bool {
	a, b = unalias(a), unalias(b)
	if isOpen(a) || isOpen(b) {
		return true
	}
	if reflect.TypeOf(a) != reflect.TypeOf(b) {
		return false
	}
	switch a := a.(type) {
	case *types.Basic:
		return a.Kind() == b.(*types.Basic).Kind()
	case *types.Named:
		return fullName(a) == fullName(b.(*types.Named))
	case *types.Signature:
		other := b.(*types.Signature)
		return a.Variadic() == other.Variadic() && couldBeSame(a.Params(), other.Params()) && couldBeSame(a.Results(), other.Results())
	case *types.Tuple:
		other := b.(*types.Tuple)
		same := a.Len() == other.Len()
		for i := 0; same && i < a.Len(); i++ {
			same = couldBeSame(a.At(i).Type(), other.At(i).Type())
		}
		return same
	case interface{ Elem() types.Type }:
		return couldBeSame(a.Elem(), b.(interface{ Elem() types.Type }).Elem())
	}
	return true
}

func fullName(t *types.Named) string {
	if t.Obj().Pkg() == nil {
		return t.Obj().Name()
	}
	return t.Obj().Pkg().Path() + "." + t.Obj().Name()
}

// A type parameter, or a type of a missing package, could be any.
func isOpen(t types.Type) bool {
	_, parameter := t.(*types.TypeParam)
	return parameter || t == types.Typ[types.Invalid]
}

func distinct(ids []string, own string) []string {
	seen := map[string]bool{"": true, own: true}
	var kept []string
	for _, id := range ids {
		if !seen[id] {
			seen[id] = true
			kept = append(kept, id)
		}
	}
	sort.Strings(kept)
	return kept
}
