"""A definition's parameters and visibility."""
from __future__ import annotations

import ast


def parameters(node: ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda, in_class: bool) -> list[object]:
    a = node.args
    names: list[object] = [each.arg for each in (*a.posonlyargs, *a.args, a.vararg, *a.kwonlyargs, a.kwarg) if each]
    if in_class and (a.posonlyargs or a.args) and not is_static(node):
        names[0] = {"name": names[0], "receiver": True}
    return names


def is_static(node: ast.AST) -> bool:
    return any(getattr(each, "id", "") == "staticmethod" for each in getattr(node, "decorator_list", ()))


def visibility(name: str, in_class: bool) -> str | None:
    """One underscore says "not public", and tools have three words for that. `__name__` is the interpreter's."""
    if not name.startswith("_"):
        return "public"
    if name.startswith("__") and name.endswith("__"):
        return None
    return "private" if in_class and name.startswith("__") else "private or protected or internal"
