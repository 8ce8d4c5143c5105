"""Lists each file's definitions, variables, calls, names and imports, for pyright to bind. Python 3.9 or later; nothing is run."""
from __future__ import annotations

import ast
import json
import re
import sys
import warnings
from importlib.util import decode_source
from typing import NamedTuple, Union

Definition = Union[ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef]
Entry = dict[str, object]

FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
KEYS = ("definitions", "variables", "calls", "mentions", "imports", "assigned")


class Place(NamedTuple):
    """`caller` is the line of the outermost function around a node, and `holder` that of the nearest class."""

    owner: str = ""
    caller: int | None = None
    holder: int | None = None
    in_class: bool = False
    in_annotation: bool = False


class Sites:
    def __init__(self, source: str) -> None:
        self.lines = source.split("\n")
        self.found: dict[str, list[object]] = {key: [] for key in KEYS}
        self.called: set[ast.AST] = set()

    def read(self, tree: ast.Module) -> dict[str, list[object]]:
        # An explicit stack: a long `elif` chain nests deeper than Python recurses.
        stack: list[tuple[ast.AST, Place]] = [(tree, Place())]
        while stack:
            node, place = stack.pop()
            children = children_of(node, place)
            if isinstance(node, (*FUNCTIONS, ast.ClassDef)):
                children = self.definition(node, place)
            elif isinstance(node, ast.Call):
                self.call(node.func, place)
            elif isinstance(node, (ast.Assign, ast.AnnAssign)) and place.caller is None:
                self.variables(node, place)
            elif isinstance(node, (ast.Name, ast.Attribute)):
                self.mention(node, place)
            elif isinstance(node, (ast.Import, ast.ImportFrom)):
                self.imports(node)
            stack.extend(reversed(children))
        return self.found

    def definition(self, node: Definition, place: Place) -> list[tuple[ast.AST, Place]]:
        is_class = isinstance(node, ast.ClassDef)
        keyword = re.search(r"\b(def|class)\s+", self.lines[node.lineno - 1])
        self.found["definitions"].append({
            "isClass": is_class,
            "name": node.name,
            "owner": place.owner,
            "line": node.lineno,
            "column": keyword.end() if keyword else 0,
            "headerLine": min([node.lineno, *(each.lineno for each in node.decorator_list)]),
            "endLine": node.end_lineno,
            "caller": place.caller,
            "holder": place.holder if place.in_class else None,
            "decorators": [self.name_of(each.func if isinstance(each, ast.Call) else each)["name"] for each in node.decorator_list],
            "bases": [self.name_of(each.value if isinstance(each, ast.Subscript) else each) for each in getattr(node, "bases", [])],
        })
        if is_class:
            inner = Place(f"{place.owner}.{node.name}".lstrip("."), place.caller, node.lineno, True)
        else:
            inner = Place(place.owner, place.caller or node.lineno, place.holder)
        for decorator in node.decorator_list:
            if not isinstance(decorator, ast.Call):
                self.call(decorator, place)
        # Decorators, bases and default values run outside it.
        body = set(node.body)
        return [(child, inner if child in body else outer) for child, outer in children_of(node, place)]

    def variables(self, node: ast.Assign | ast.AnnAssign, place: Place) -> None:
        targets = node.targets if isinstance(node, ast.Assign) else [node.target]
        for each in (each for target in targets for each in ast.walk(target)):
            if isinstance(each, ast.Name) and isinstance(each.ctx, ast.Store):
                self.found["variables"].append({**self.name_of(each), "owner": place.owner, "endLine": node.end_lineno})

    def call(self, callee: ast.expr, place: Place) -> None:
        if isinstance(callee, ast.Lambda):
            return
        self.called.add(callee)
        site = {**self.name_of(callee), "caller": place.caller, "holder": place.holder}
        if isinstance(callee, ast.Attribute):
            receiver = callee.value
            is_super = isinstance(receiver, ast.Call) and getattr(receiver.func, "id", "") == "super"
            site["receiver"] = {**self.name_of(receiver), **({"name": "super()"} if is_super else {})}
        self.found["calls"].append(site)

    def mention(self, node: ast.Name | ast.Attribute, place: Place) -> None:
        name = self.name_of(node)
        is_member = isinstance(node, ast.Attribute) or place.in_class
        if isinstance(node.ctx, ast.Store) and is_member:
            self.found["assigned"].append(name["name"])
        # Assigning to an attribute may run a setter.
        is_read = isinstance(node.ctx, ast.Load)
        if node not in self.called and not place.in_annotation and (is_read or isinstance(node, ast.Attribute)):
            self.found["mentions"].append({**name, "caller": place.caller, "isRead": is_read})

    def imports(self, node: ast.Import | ast.ImportFrom) -> None:
        for alias in node.names:
            if isinstance(node, ast.Import):
                entry: Entry = {"module": alias.name}
            else:
                entry = {"module": "." * node.level + (node.module or ""), "name": alias.name}
            self.found["imports"].append({**entry, "alias": alias.asname, "line": node.lineno})

    def name_of(self, node: ast.expr) -> Entry:
        """The last name of an expression, or an empty one. The column is at its end, in UTF-16 units as pyright counts."""
        line = node.end_lineno or node.lineno
        name = node.id if isinstance(node, ast.Name) else node.attr if isinstance(node, ast.Attribute) else ""
        before = self.lines[line - 1].encode()[: node.end_col_offset].decode(errors="replace")
        return {"name": name, "line": line, "column": len(before.encode("utf-16-le")) // 2}


def children_of(node: ast.AST, place: Place) -> list[tuple[ast.AST, Place]]:
    """A name in an annotation is no use of it, but for the arguments of a call there."""
    if place.in_annotation and isinstance(node, ast.Call):
        place = place._replace(in_annotation=False)
    annotation = getattr(node, "annotation", None) or getattr(node, "returns", None)
    return [(child, place._replace(in_annotation=True) if child is annotation else place) for child in ast.iter_child_nodes(node)]


def dump(path: str) -> Entry:
    try:
        with open(path, "rb") as file:
            source = decode_source(file.read())
        return dict(Sites(source).read(ast.parse(source)))
    except SyntaxError as error:
        return {"error": f"line {error.lineno}: {error.msg}" if error.lineno else error.msg}
    except (OSError, ValueError, RecursionError, MemoryError) as error:
        return {"error": f"{type(error).__name__}: {error}"}


def main() -> None:
    warnings.simplefilter("ignore")
    paths = sys.stdin.buffer.read().decode().split("\0")
    for path in paths[: paths.index("")]:
        print(json.dumps({"file": path, **dump(path)}, separators=(",", ":")), flush=True)


if __name__ == "__main__":
    main()
