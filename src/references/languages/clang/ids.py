"""What stands for a function or a type in every file that names it."""
from __future__ import annotations

import os
from functools import cache

from libclang import Clang, Cursor

# The cursors that stand for nothing.
INVALID = range(70, 74)

real_path = cache(os.path.realpath)


def id_of(clang: Clang, cursor: Cursor) -> str:
    """The place of its definition. Clang's own identifier is the same for the `main` of every program in a source."""
    if clang.CXXMethod_isPureVirtual(cursor):
        return place_of(clang, clang.getCanonicalCursor(cursor))
    definition = clang.getCursorDefinition(cursor)
    if definition.kind not in INVALID:
        # An instance has the place of its template.
        return place_of(clang, definition)
    template = clang.getSpecializedCursorTemplate(cursor)
    return linker_name(clang, cursor) if template.kind in INVALID else id_of(clang, template)


def linker_name(clang: Clang, cursor: Cursor) -> str:
    """The id of a function whose body is in another file, until link.ts finds that."""
    return "usr:" + clang.getCursorUSR(cursor)


def place_of(clang: Clang, cursor: Cursor) -> str:
    at = clang.position(clang.getCursorLocation(cursor))
    if not at.file:
        return "outside"
    # One macro can define several things at its place.
    name = clang.getCursorSpelling(cursor).partition("<")[0]
    return f"{real_path(clang.getFileName(at.file))}:{at.offset}:{name}"
