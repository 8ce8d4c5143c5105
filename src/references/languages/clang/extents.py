"""The first and last line of a definition. Clang's extent leaves out `[[attributes]]`, empty macros and the final `;`."""
from __future__ import annotations

import re
from typing import Iterator

from libclang import Clang, Cursor

UP_TO_SEMICOLON = re.compile(rb"[\w\s]*(?:\([^;{}]*\)\s*)?;")
MORE_DECLARATORS = re.compile(rb"\s*,(?://.*\n|/\*(?:[^*]|\*(?!/))*\*/|/(?![/*])|[^;/])*;")
CONTINUED = re.compile(rb"(?:.*\\\r?\n)+")
ATTRIBUTE = re.compile(rb"\[\[[^\[\]]*\]\]|__attribute__\s*\(\([^;{}\n]*\)\)")
# Up to the next token, with no blank line between.
GAP = re.compile(rb"[ \t]*(?://[^\n]*|/\*.*?\*/)?[ \t\r]*\n?[ \t]*")

# `template void sort<int>(int *);`, for which libclang has no cursor.
INSTANTIATION_LINE = re.compile(rb"^[ \t]*(?:extern\s+)?template\s+[^<\s][^;{}]*;", re.M)


def instantiation_lines(source: bytes) -> Iterator[tuple[int, int]]:
    for found in INSTANTIATION_LINE.finditer(source):
        first = source.count(b"\n", 0, found.start()) + 1
        yield first, first + found[0].count(b"\n")


class Extents:
    def __init__(self, clang: Clang, file: int, source: bytes) -> None:
        self.clang, self.file, self.source = clang, file, source
        # What may stand before a declaration: its start, by that of the token after it.
        self.prefixes: dict[int, int] = {}
        # The end of each macro's use, by its start.
        self.expansions: dict[int, int] = {}
        for found in ATTRIBUTE.finditer(source):
            self.note_prefix(*found.span())

    def note_prefix(self, start: int, end: int) -> None:
        if start < end:
            self.prefixes[GAP.match(self.source, end).end()] = start

    def note_expansion(self, cursor: Cursor) -> None:
        start, end = self.clang.bounds(cursor)
        self.expansions[start.offset] = end.offset
        starts_line = not self.source[self.source.rfind(b"\n", 0, start.offset) + 1 : start.offset].strip()
        # With arguments, it is more likely a declaration of its own.
        if starts_line and not self.source.endswith(b")", 0, end.offset):
            self.note_prefix(start.offset, end.offset)

    def lines(self, cursor: Cursor, line: int, has_semicolon: bool) -> dict[str, int]:
        start, end = self.clang.bounds(cursor)
        lines: dict[str, int] = {}
        if self.clang.File_isEqual(start.file, self.file):
            header = start.line - self.source.count(b"\n", self.header_start(start.offset), start.offset)
            if header < line:
                lines["headerLine"] = header
        if self.clang.File_isEqual(end.file, self.file):
            rest = UP_TO_SEMICOLON.match(self.source, end.offset) if has_semicolon else None
            lines["endLine"] = max(line, end.line + (rest[0].count(b"\n") if rest else 0))
        return lines

    def statement_end(self, cursor: Cursor, is_macro: bool) -> int | None:
        """The line on which `int a, b;` or a `#define` ends, where that is below the cursor's last token."""
        end = self.clang.bounds(cursor)[1]
        rest = self.clang.File_isEqual(end.file, self.file) and (CONTINUED if is_macro else MORE_DECLARATORS).match(self.source, end.offset)
        return end.line + rest[0].count(b"\n") if rest and b"\n" in rest[0] else None

    def header_start(self, offset: int) -> int:
        while offset in self.prefixes:
            offset = self.prefixes[offset]
        return offset
