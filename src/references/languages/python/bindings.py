"""The names that a statement binds."""
from __future__ import annotations

import ast
from typing import Iterator

# `except … as name`, and the captures of `match`, hold their names as plain strings.
NAME_FIELDS = {"ExceptHandler": "name", "MatchAs": "name", "MatchStar": "name", "MatchMapping": "rest"}


def bound_names(statement: ast.AST) -> Iterator[tuple[str, int]]:
    """Each with its line. The statements that it holds are left out."""
    stack = [statement]
    while stack:
        node = stack.pop()
        if type(node) is ast.Name and type(node.ctx) is ast.Store:
            yield node.id, node.lineno
        elif type(node) is ast.alias and node.name != "*":
            # Before Python 3.10 it has no line of its own.
            yield node.asname or node.name.partition(".")[0], getattr(node, "lineno", statement.lineno)
        elif name := getattr(node, NAME_FIELDS.get(type(node).__name__, ""), None):
            yield name, node.lineno
        stack.extend(child for child in ast.iter_child_nodes(node) if not holds_statements(child))


def holds_statements(node: ast.AST) -> bool:
    return isinstance(node, (ast.stmt, ast.ExceptHandler)) or type(node).__name__ == "match_case"


def attributes(statement: ast.stmt) -> list[ast.Attribute]:
    """The `self.x` that it sets, whatever `self` is called."""
    targets = unpacked(targets_of(statement))
    return [each for each in targets if type(each) is ast.Attribute and type(each.value) is ast.Name]


def targets_of(statement: ast.stmt) -> list[ast.expr]:
    if type(statement) is ast.Assign:
        return statement.targets
    if isinstance(statement, (ast.With, ast.AsyncWith)):
        return [item.optional_vars for item in statement.items]
    return [statement.target]


def unpacked(targets: list[ast.expr]) -> list[ast.expr]:
    """`a, (b, *c)` as `a`, `b` and `c`."""
    found = []
    for target in targets:
        if type(target) in (ast.Tuple, ast.List):
            found.extend(unpacked(target.elts))
        else:
            found.append(target.value if type(target) is ast.Starred else target)
    return found
