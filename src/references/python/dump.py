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

from header_tags import function_tags, header_tags

Assignment = Union[ast.Assign, ast.AnnAssign]
Import = Union[ast.Import, ast.ImportFrom]
Definition = dict[str, object]

FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
ASSIGNMENTS = (ast.Assign, ast.AnnAssign)
IMPORTS = (ast.Import, ast.ImportFrom)
BINDERS = (ast.For, ast.With)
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


def definitions(tree: ast.Module, lines: list[bytes]) -> list[Definition]:
    found: list[Definition] = []
    attributes: dict[str, Definition] = {}
    imports: list[Import] = []
    # An explicit stack: a long `elif` chain nests deeper than Python recurses.
    stack: list[tuple[list[ast.stmt], Place]] = [(tree.body, Place())]
    while stack:
        body, place = stack.pop()
        for node in body:
            # Once for every statement, where `isinstance` would be several times slower.
            sort = type(node)
            if sort in BLOCKS:
                inner = place if place.conditional else Place(place.owner, place.in_class, place.local, True, place.in_enum)
                for field in BLOCKS[sort]:
                    if block := getattr(node, field):
                        stack.append((block, inner))
                if not place.local and sort in BINDERS:
                    found.extend(block_variables(node, place))
            elif sort in ASSIGNMENTS:
                if type(node.value) is ast.Lambda:
                    found.extend(named_lambdas(node, place))
                elif place.in_class or not place.local:
                    found.extend(values(node, place))
                elif sort is ast.AnnAssign or type(node.targets[0]) is not ast.Name:
                    add_attributes(node, attributes)
            elif sort in FUNCTIONS:
                kind = "method" if place.in_class else "function"
                found.append(describe(node.name, kind, node, place, function_tags(node, lines)))
                stack.append((node.body, Place(qualified(node.name, place), False, True, place.conditional)))
            elif sort is ast.ClassDef:
                found.append(describe(node.name, "class", node, place, header_tags(node, lines)))
                stack.append((node.body, Place(qualified(node.name, place), True, place.local, place.conditional, is_enum(node))))
            elif sort in IMPORTS:
                if not place.owner:
                    imports.append(node)
            elif sort is TYPE_ALIAS:
                found.append(describe(node.name.id, "type", node, place, ["generic"] if node.type_params else []))
    excuse_imported(found, imports)
    return sorted([*found, *attributes.values()], key=lambda definition: definition["line"])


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
    if place.conditional:
        definition["conditional"] = True
    if tags:
        definition["tags"] = tags
    return definition


def named_lambdas(node: Assignment, place: Place) -> list[Definition]:
    kind = "method" if place.in_class else "function"
    names = [each.id if type(each) is ast.Name else each.attr for each in targets_of(node) if type(each) in (ast.Name, ast.Attribute)]
    return [{**describe(name, kind, node, place, ["value"]), "debatable": True, "also": "assigned"} for name in names]


def values(node: Assignment, place: Place) -> list[Definition]:
    """The variables of a module, or the fields or enum members of a class."""
    found = []
    for target in unpacked(targets_of(node)):
        if type(target) is not ast.Name:
            continue
        kind = "field" if place.in_class else "variable"
        if place.in_enum and node.value and is_member_name(target.id):
            kind = "enum-member"
        definition = {**describe(target.id, kind, node, place, []), "also": kind}
        if target.lineno > node.lineno:
            definition.update(line=target.lineno, headerLine=node.lineno)
        found.append(definition)
    return found


def excuse_imported(found: list[Definition], imports: list[Import]) -> None:
    """The `ssl = None` that stands in for a failed `import ssl` is a variable to some tools and an import to others."""
    imported = {alias.asname or alias.name.partition(".")[0] for node in imports for alias in node.names}
    for definition in found:
        if definition["name"] in imported and definition.get("also") == "variable":
            del definition["also"]
            definition["debatable"] = True


def is_enum(node: ast.ClassDef) -> bool:
    names = [base.id if type(base) is ast.Name else getattr(base, "attr", "") for base in node.bases]
    return any(name.endswith("Enum") or name in ("Flag", "IntFlag") for name in names)


def is_member_name(name: str) -> bool:
    """An enum keeps `_order_`, `__slots__` and `__private` for itself."""
    return not name.startswith("__") and not (name.startswith("_") and name.endswith("_"))


def block_variables(node: ast.For | ast.With, place: Place) -> list[Definition]:
    """`for x in …` and `with … as x` bind a variable that only some tools list."""
    targets = [node.target] if type(node) is ast.For else [item.optional_vars for item in node.items]
    kind = "field" if place.in_class else "variable"
    return [debatable(each.id, kind, each) for each in unpacked(targets) if type(each) is ast.Name]


def add_attributes(node: Assignment, attributes: dict[str, Definition]) -> None:
    """`self.x = …` is a field to some tools and nothing to others. One entry excuses every listing of the name."""
    for target in unpacked(targets_of(node)):
        if type(target) is ast.Attribute and target.attr not in attributes and getattr(target.value, "id", "") in ("self", "cls"):
            attributes[target.attr] = debatable(target.attr, "field", target)


def debatable(name: str, kind: str, node: ast.expr) -> Definition:
    return {"name": name, "kind": kind, "line": node.lineno, "debatable": True}


def targets_of(node: Assignment) -> list[ast.expr]:
    return node.targets if type(node) is ast.Assign else [node.target]


def unpacked(targets: list[ast.expr]) -> list[ast.expr]:
    """`a, (b, *c)` as `a`, `b` and `c`."""
    found = []
    for target in targets:
        if type(target) in (ast.Tuple, ast.List):
            found.extend(unpacked(target.elts))
        else:
            found.append(target.value if type(target) is ast.Starred else target)
    return found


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
