"""Lists what CPython's own parser says each file defines. Python 3.9 or later; the code is parsed, never run."""
from __future__ import annotations

import ast
import gc
import json
import os
import sys
import warnings
from typing import NamedTuple, Union

# Isolated mode leaves even this folder off the path.
sys.path.insert(0, os.path.dirname(__file__))

from bindings import attributes, bound_names, targets_of, unpacked
from header_tags import function_tags, header_tags
from signature import parameters, visibility

Assignment = Union[ast.Assign, ast.AnnAssign]
Import = Union[ast.Import, ast.ImportFrom]
Definition = dict[str, object]

FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
ASSIGNMENTS = (ast.Assign, ast.AnnAssign)
IMPORTS = (ast.Import, ast.ImportFrom)
# In a function, these can set `self.x` besides a plain assignment.
SETTERS = (ast.AugAssign, ast.For, ast.AsyncFor, ast.With, ast.AsyncWith)
TYPE_ALIAS = getattr(ast, "TypeAlias", None)
# Only statements hold definitions, and these fields hold all nested statements.
BLOCKS = {
    node: [field for field in ("body", "handlers", "cases", "orelse", "finalbody") if field in node._fields]
    for name in ("If", "For", "AsyncFor", "While", "With", "AsyncWith", "Try", "TryStar", "ExceptHandler", "Match", "match_case")
    if (node := getattr(ast, name, None))
}


class Place(NamedTuple):
    owner: str = ""
    in_class: bool = False
    local: bool = False
    conditional: bool = False
    in_enum: bool = False
    # The innermost class around it, which owns what `self.x = …` sets.
    class_name: str = ""


def definitions(tree: ast.Module, lines: list[bytes]) -> list[Definition]:
    found: list[Definition] = []
    imports: list[Import] = []
    # An explicit stack: a long `elif` chain nests deeper than Python recurses.
    stack: list[tuple[list[ast.stmt], Place]] = [(tree.body, Place())]
    while stack:
        body, place = stack.pop()
        for node in body:
            # Once for every statement, where `isinstance` would be several times slower.
            sort = type(node)
            if sort in BLOCKS:
                inner = place if place.conditional else place._replace(conditional=True)
                for field in BLOCKS[sort]:
                    if block := getattr(node, field):
                        stack.append((block, inner))
            elif sort in ASSIGNMENTS:
                if type(node.value) is ast.Lambda:
                    found.extend(named_lambdas(node, place))
                elif place.in_class or not place.local:
                    found.extend(values(node, place))
                elif place.class_name:
                    found.extend(instance_fields(node, place))
                continue
            elif sort in FUNCTIONS:
                kind = "method" if place.in_class else "function"
                found.append(describe(node.name, kind, node, place, function_tags(node, lines)))
                found[-1]["parameters"] = parameters(node, place.in_class)
                stack.append((node.body, Place(qualified(node.name, place), False, True, place.conditional, False, place.class_name)))
                continue
            elif sort is ast.ClassDef:
                found.append(describe(node.name, "class", node, place, header_tags(node, lines)))
                name = qualified(node.name, place)
                stack.append((node.body, Place(name, True, place.local, place.conditional, is_enum(node), name)))
                continue
            elif sort in IMPORTS:
                if not place.owner:
                    imports.append(node)
            elif sort is TYPE_ALIAS:
                found.append(describe(node.name.id, "type", node, place, ["generic"] if node.type_params else []))
                continue
            if not place.local:
                found.extend(other_variables(node, place))
            elif sort in SETTERS and place.class_name:
                found.extend(instance_fields(node, place))
    found.sort(key=lambda definition: definition["line"])
    excuse_rebound(found, imports)
    return found


def qualified(name: str, place: Place) -> str:
    return f"{place.owner}.{name}" if place.owner else name


def describe(name: str, kind: str, node: ast.stmt, place: Place, tags: list[str]) -> Definition:
    definition: Definition = {"name": name, "kind": kind, "line": node.lineno, "endLine": node.end_lineno}
    if "decorated" in tags:
        definition["headerLine"] = node.decorator_list[0].lineno
    if place.owner:
        definition["owner"] = place.owner
    if place.local:
        definition["local"] = True
    elif word := visibility(name, place.in_class):
        definition["visibility"] = word
    if place.conditional:
        definition["conditional"] = True
    if tags:
        definition["tags"] = tags
    return definition


def named_lambdas(node: Assignment, place: Place) -> list[Definition]:
    kind = "method" if place.in_class else "function"
    facts = {"debatable": True, "parameters": parameters(node.value, place.in_class)}
    found = []
    for target in targets_of(node):
        if type(target) is ast.Name:
            found.append({**describe(target.id, kind, node, place, ["value"]), **facts, "also": "assigned"})
        elif type(target) is ast.Attribute:
            # `clock.now = lambda: 0` sets an attribute, which only some tools list.
            found.append({**describe(target.attr, kind, node, place, ["value"]), **facts})
    return found


def values(node: Assignment, place: Place) -> list[Definition]:
    """The variables of a module, or the fields or enum members of a class."""
    found = []
    targets = targets_of(node)
    for target in unpacked(targets):
        if type(target) is not ast.Name:
            continue
        kind = "field" if place.in_class else "variable"
        if place.in_enum and node.value and is_member_name(target.id):
            kind = "enum-member"
        if target is targets[0]:
            tags = [] if node.value else ["annotation only"]
        else:
            tags = ["chained" if target in targets else "destructured"]
        definition = {**describe(target.id, kind, node, place, tags), "also": kind}
        if target.lineno > node.lineno:
            definition.update(line=target.lineno, headerLine=node.lineno)
        if target.lineno < node.end_lineno and target not in targets:
            definition["otherEndLines"] = [target.lineno]
        found.append(definition)
        if target.id == "__slots__" and node.value:
            slots = [each for each in ast.walk(node.value) if type(each) is ast.Constant and type(each.value) is str]
            found.extend(debatable(each.value, "field", place.owner, each.lineno, each) for each in slots if each.value.isidentifier())
    return found


def excuse_rebound(found: list[Definition], imports: list[Import]) -> None:
    """`ssl = None` after a failed `import ssl`, `Cart = wrap(Cart)` or a second `x = …` is a definition only to some tools."""
    bound: set[object] = {(None, alias.asname or alias.name.partition(".")[0]) for node in imports for alias in node.names}
    bound.update((each.get("owner"), each["name"]) for each in found if not {"also", "debatable"} & each.keys())
    for definition in found:
        if definition.get("also") not in ("variable", "field"):
            continue
        key = (definition.get("owner"), definition["name"])
        if key in bound:
            del definition["also"]
            definition["debatable"] = True
        # Classes in functions may share their whole name.
        elif "local" not in definition and "annotation only" not in definition.get("tags", ()):
            bound.add(key)


def is_enum(node: ast.ClassDef) -> bool:
    names = [base.id if type(base) is ast.Name else getattr(base, "attr", "") for base in node.bases]
    return any(name.endswith("Enum") or name in ("Flag", "IntFlag") for name in names)


def is_member_name(name: str) -> bool:
    """An enum keeps `_order_`, `__slots__` and `__private` for itself."""
    return not name.startswith("__") and not (name.startswith("_") and name.endswith("_"))


def other_variables(node: ast.AST, place: Place) -> list[Definition]:
    """An import, a loop's variable and the like are variables to some tools and nothing to others."""
    kind = "field" if place.in_class else "variable"
    return [debatable(name, kind, place.owner, line, node) for name, line in bound_names(node)]


def instance_fields(node: ast.stmt, place: Place) -> list[Definition]:
    """`self.x = …` is a field to some tools and nothing to others."""
    return [debatable(each.attr, "field", place.class_name, each.lineno, node) for each in attributes(node)]


def debatable(name: str, kind: str, owner: str, line: int, statement: ast.AST) -> Definition:
    definition: Definition = {"name": name, "kind": kind, "line": line, "debatable": True}
    if owner:
        definition["owner"] = owner
    if type(statement) not in BLOCKS and statement.lineno < line:
        definition["headerLine"] = statement.lineno
    return definition


def dump(path: bytes) -> object:
    try:
        with open(path, "rb") as file:
            source = file.read()  # Bytes, so that a BOM and a coding cookie are honoured.
    except OSError as error:
        return {"error": error.strerror, "reason": "unreadable"}
    try:
        return definitions(ast.parse(source), source.splitlines())
    except SyntaxError as error:
        return {"error": f"line {error.lineno}: {error.msg}" if error.lineno else error.msg}
    except ValueError as error:
        return {"error": str(error)}
    except (RecursionError, MemoryError) as error:
        return {"error": f"{type(error).__name__}: {error}", "reason": "parser crashed"}


def main() -> None:
    warnings.simplefilter("ignore")
    gc.disable()  # Trees hold no cycles, and collecting while one is built costs a large share of the parse.
    for path in sys.stdin.buffer.read().split(b"\0"):
        if path:
            print(json.dumps(dump(path), separators=(",", ":")), flush=True)


if __name__ == "__main__":
    main()
