"""What one file of a translation unit declares, calls and includes. graph/contract.ts says what each part means."""
from __future__ import annotations

import re
from bisect import bisect_right
from functools import partial

from calls import Calls, Record
from definitions import INSTANTIATION, Listing
from ids import INVALID, id_of, linker_name, real_path
from kinds import (
    ALSO, CALLABLES, CONCEPT, CONSTRUCTOR, DESTRUCTOR, EXPANSION, FRIEND, INCLUSION_DIRECTIVE, KINDS, MACRO, TAGGED, TYPE_ALIAS, TYPEDEF, VARIABLE,
)
from libclang import CONTINUE, RECURSE, Clang, Cursor
from preprocessor import inactive_lines
from units import Unit

# The kinds of declarations and of what the preprocessor saw, as opposed to code.
DECLARING = (*range(1, 40), *range(500, 700))
BASE_SPECIFIER = 44
LINE_MARKER = re.compile(rb"#[ \t]*\d")


def file_graph(clang: Clang, unit: Unit) -> Record:
    graph = Graph(clang, unit.main_file, clang.contents(unit.handle, unit.main_file))
    clang.visit_from(unit.handle, outermost(clang, unit, graph.source), partial(graph.visit, None))
    graph.add_macro_uses()
    return {
        "declarations": list(graph.declarations.values()),
        "calls": list(graph.calls.sites.values()),
        "uses": list(graph.calls.uses.values()),
        "imports": graph.imports,
        "unread": inactive_lines(clang, unit.handle, unit.main_file),
    }


def outermost(clang: Clang, unit: Unit, source: bytes) -> list[Cursor]:
    """Nearly all of a unit's cursors are the system's. Those are left out, unless Clang may take this file for the system's too."""
    cursors = clang.children(clang.getTranslationUnitCursor(unit.handle))
    if unit.includers or LINE_MARKER.search(source):
        return cursors
    return [each for each in cursors if not clang.Location_isInSystemHeader(clang.getCursorLocation(each))]


class Graph:
    def __init__(self, clang: Clang, file: int, source: bytes) -> None:
        self.clang, self.file, self.source = clang, file, source
        # It names and places things as extraction does, which is the same in every language.
        self.listing = Listing(clang, file, source, language="")
        self.calls = Calls(clang, file, source)
        # A struct that a typedef or a variable declares is visited twice.
        self.declarations: dict[tuple[int, str], Record] = {}
        self.imports: list[Record] = []
        # The offsets of each use of a macro, and of each outermost function, with their ids.
        self.expansions: list[tuple[int, int, str]] = []
        self.bodies: list[tuple[int, int, str]] = []

    def visit(self, caller: str | None, cursor: Cursor, parent: Cursor) -> int:
        clang = self.clang
        if cursor.kind not in DECLARING:
            self.calls.visit(cursor, caller)
            return RECURSE
        if not clang.File_isEqual(self.calls.position(cursor).file, self.file):
            return CONTINUE
        kind = self.listing.kind_of(cursor)
        start, end = clang.bounds(cursor)
        if kind == INCLUSION_DIRECTIVE:
            to = {"file": real_path(clang.getFileName(clang.getIncludedFile(cursor)))}
            self.imports.append({"name": clang.getCursorSpelling(cursor), "line": start.line, "to": to, "reexport": True})
        if kind == EXPANSION:
            self.listing.extents.note_expansion(cursor)
            self.expansions.append((start.offset, end.offset, id_of(clang, clang.getCursorReferenced(cursor))))
        if kind == VARIABLE:
            self.calls.variables.add(self.calls.position(cursor).offset)
        if kind in ALSO and not caller:
            own = self.declare(cursor, kind, None)
            if kind == MACRO:
                self.calls.add_dropped(own, start.offset, end.offset)
        if kind not in KINDS or kind == CONCEPT:
            return RECURSE
        whole = clang.isCursorDefinition(cursor)
        if INSTANTIATION.match(self.source, start.offset) or not whole and (kind in TAGGED or parent.kind == FRIEND):
            return CONTINUE
        # A prototype in a function's body declares a function that is not local.
        own = self.declare(cursor, kind, caller if whole else None)
        if not own or caller or kind not in CALLABLES:
            return RECURSE
        self.bodies.append((start.offset, end.offset, own))
        clang.visit(cursor, partial(self.visit, own))
        return CONTINUE

    def declare(self, cursor: Cursor, kind: int, within: str | None) -> str | None:
        clang, listing = self.clang, self.listing
        name, at = listing.name_of(cursor), self.calls.position(cursor)
        if not name:
            return None
        own = id_of(clang, cursor)
        declaration = {
            "id": own,
            "name": name,
            "owner": listing.place(cursor, at.offset).get("owner"),
            "line": at.line,
            "endLine": at.line,
            **listing.extents.lines(cursor, at.line, False),
            "within": within,
        }
        if kind in CALLABLES:
            declaration["kind"] = "constructor" if kind == CONSTRUCTOR else "function"
            declaration["of"] = id_of(clang, clang.getCursorSemanticParent(cursor)) if kind == CONSTRUCTOR else None
            declaration["implicit"] = kind == DESTRUCTOR
            declaration["abstract"] = bool(clang.CXXMethod_isPureVirtual(cursor))
            declaration["overrides"] = [id_of(clang, each) for each in clang.overridden(cursor)]
            declaration["prototype"] = not clang.isCursorDefinition(cursor)
            declaration["linkerName"] = linker_name(clang, cursor)
        elif kind in ALSO:
            declaration["kind"] = "other"
        else:
            declaration.update(self.bases_of(cursor), kind="type")
        self.declarations[at.offset, own] = declaration
        return own

    def bases_of(self, record: Cursor) -> Record:
        clang = self.clang
        bases: list[Record] = []
        aliases: list[str] = []
        for base in (child for child in clang.children(record) if child.kind == BASE_SPECIFIER):
            written = clang.getCursorType(base)
            named, real = clang.getTypeDeclaration(written), clang.getTypeDeclaration(clang.getCanonicalType(written))
            if named.kind in (TYPEDEF, TYPE_ALIAS):
                aliases.append(id_of(clang, named))
            # A template's parameter could be any type.
            known = real.kind not in INVALID and self.listing.kind_of(real) in TAGGED
            name = clang.getCursorSpelling(real) if known else ""
            bases.append({"name": name, "line": clang.bounds(base)[0].line, "to": id_of(clang, real) if known else "unresolved"})
        return {"bases": bases, "satisfies": aliases}

    def add_macro_uses(self) -> None:
        self.bodies.sort()
        starts = [start for start, _, _ in self.bodies]
        for start, end, macro in self.expansions:
            index = bisect_right(starts, start) - 1
            caller = self.bodies[index][2] if index >= 0 and start < self.bodies[index][1] else None
            self.calls.add_use(caller, macro, None)
            self.calls.add_dropped(caller, start, end)
