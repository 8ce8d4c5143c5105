"""The syntax of a function's or a class's header, as its tags."""
from __future__ import annotations

import ast
from typing import Union

Function = Union[ast.FunctionDef, ast.AsyncFunctionDef]

ACCESSORS = ("property", "cached_property", "abstractproperty", "getter", "setter", "deleter")


def function_tags(node: Function, lines: list[bytes]) -> list[str]:
    tags = header_tags(node, lines)
    if type(node) is ast.AsyncFunctionDef:
        tags.append("async")
    if node.name.startswith("__") and node.name.endswith("__"):
        tags.append("dunder")
    if any(getattr(each, "id", getattr(each, "attr", "")) in ACCESSORS for each in node.decorator_list):
        tags.append("accessor")
    return tags


def header_tags(node: Function | ast.ClassDef, lines: list[bytes]) -> list[str]:
    tags = ["decorated"] if node.decorator_list else []
    if getattr(node, "type_params", None):
        tags.append("generic")
    if spans_lines(node, lines):
        tags.append("multi-line signature")
    return tags


def signature_parts(node: Function | ast.ClassDef) -> list[ast.AST]:
    type_params = getattr(node, "type_params", [])
    if type(node) is ast.ClassDef:
        return [*node.bases, *node.keywords, *type_params]
    a = node.args
    parts = [*a.posonlyargs, *a.args, *a.kwonlyargs, *a.defaults, *a.kw_defaults, a.vararg, a.kwarg, node.returns, *type_params]
    return [part for part in parts if part]


def spans_lines(node: Function | ast.ClassDef, lines: list[bytes]) -> bool:
    first_line = lines[node.lineno - 1]
    # Most signatures plainly end on their first line, and gathering their parts is slow.
    if first_line.endswith(b"):") and b"#" not in first_line and b"lambda" not in first_line:
        return False
    after_parts = node.col_offset
    for part in signature_parts(node):
        if part.end_lineno > node.lineno:
            return True
        if part.end_col_offset > after_parts:
            after_parts = part.end_col_offset
    # The tree has no position for the closing bracket, so look for the colon after the last part.
    return b":" not in first_line[after_parts:].split(b"#")[0]
