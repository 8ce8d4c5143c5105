package main

import "go/ast"

type parameter struct {
	Name     string `json:"name,omitempty"`
	Receiver bool   `json:"receiver,omitempty"`
}

// parametersOf lists a function's parameters after its receiver, which may be nil.
func parametersOf(receiver *ast.FieldList, signature *ast.FuncType) *[]parameter {
	found := append(parametersIn(receiver, true), parametersIn(signature.Params, false)...)
	return &found
}

func parametersIn(list *ast.FieldList, receiver bool) []parameter {
	found := []parameter{}
	if list == nil {
		return found
	}
	for _, field := range list.List {
		// Nothing could tell a receiver with no name from an invented parameter.
		if len(field.Names) == 0 && !receiver {
			found = append(found, parameter{})
		}
		for _, name := range field.Names {
			found = append(found, parameter{name.Name, receiver})
		}
	}
	return found
}

func visibilityOf(name *ast.Ident) string {
	if name.IsExported() {
		return "public"
	}
	return "private or internal"
}
