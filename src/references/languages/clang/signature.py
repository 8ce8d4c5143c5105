"""A declaration's parameters and visibility. Each is left out where the text does not settle it."""
from __future__ import annotations

import re

from kinds import ENUM_CONSTANT, FUNCTION, PARAMETER, PRIVATE, PROTECTED, PUBLIC, TAGGED, TEMPLATES, TRANSLATION_UNIT, VARIABLE
from libclang import Clang, Cursor

ACCESS = {PUBLIC: "public", PROTECTED: "protected", PRIVATE: "private"}
# Values of CXLinkageKind.
LINKAGE = {2: "private or internal", 4: "public"}

DIRECTIVE = re.compile(rb"\n[ \t]*#")
OPENS_LIST = re.compile(rb"[^;{]*\(")


def parameters(clang: Clang, function: Cursor, source: bytes) -> dict[str, object]:
    count = clang.Cursor_getNumArguments(function)
    # A template has no count. Its children take in the parameters of any function type that it names, which belong to the unit.
    if count < 0:
        children = (child for child in clang.children(function) if child.kind == PARAMETER)
        cursors = [child for child in children if clang.getCursorSemanticParent(child).kind != TRANSLATION_UNIT]
    else:
        cursors = [clang.Cursor_getArgument(function, index) for index in range(count)]
    names = [clang.getCursorSpelling(each) for each in cursors]
    start, *offsets = [clang.position(clang.getCursorLocation(each)).offset for each in (function, *cursors)]
    made_by_macro = any(not source.startswith(name.encode(), offset) for name, offset in zip(names, offsets))
    # In `handler_t on_open;` a typedef holds the list. Under `#if`, Clang has seen only one form of it.
    if made_by_macro or not OPENS_LIST.match(source, start) or DIRECTIVE.search(source, start, source.find(b")", max([start, *offsets]))):
        return {}
    return {"parameters": [name or {} for name in names]}


def visibility(clang: Clang, cursor: Cursor, language: str) -> dict[str, object]:
    """In C it is the linkage. In C++ it is the access, which only the class says."""
    word = None
    if language == "c" and cursor.kind in (FUNCTION, VARIABLE):
        word = LINKAGE.get(clang.getCursorLinkage(cursor))
    elif language == "cpp" and cursor.kind != ENUM_CONSTANT and is_in_class(clang, cursor):
        word = ACCESS.get(clang.getCXXAccessSpecifier(cursor))
    return {"visibility": word} if word else {}


def is_in_class(clang: Clang, cursor: Cursor) -> bool:
    """A friend is written in a class, and is no member."""
    holders = (clang.getCursorLexicalParent(cursor).kind, clang.getCursorSemanticParent(cursor).kind)
    return all(holder in TAGGED or holder in TEMPLATES for holder in holders)
