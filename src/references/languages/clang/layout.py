"""Which files a translation unit entered, and how. It tells whether a header can be read from a unit that is not its own."""
from __future__ import annotations

import os
import re
from collections import defaultdict
from ctypes import c_void_p
from functools import cache

from ids import real_path
from kinds import EXPANSION, INCLUSION_DIRECTIVE, MACRO
from libclang import Clang, Cursor, Position

CONDITION = re.compile(rb"^[ \t]*#[ \t]*(?:el)?if(?:n?def)?\b((?:.*\\\r?\n)*.*)", re.M)
ONLY_INCLUDES = re.compile(rb"^[ \t]*#[ \t]*if.*\n(?:\s*#[ \t]*(?:include|else)\b.*\n)+\s*#[ \t]*endif", re.M)
TAG = re.compile(rb"(?:struct|union)\s+(\w+)\s*([{;:<]|final\b)?")
UNDEFINED = re.compile(rb"^[ \t]*#[ \t]*undef[ \t]+(\w+)", re.M)
PREPROCESSING = (MACRO, EXPANSION, INCLUSION_DIRECTIVE)


class Layout:
    """Files are named by their real paths. `root` holds the source's own."""

    def __init__(self, clang: Clang, unit: c_void_p, root: str) -> None:
        self.clang, self.unit, self.root = clang, unit, os.path.join(real_path(root), "")
        self.path_of = cache(lambda file: real_path(clang.getFileName(file)) if file else "")
        self.closure = cache(self.find_closure)
        self.extents = cache(self.find_extents)
        self.conditions = cache(self.find_conditions)
        self.tags = cache(self.find_tags)
        # Each file's outermost cursors.
        self.cursors: dict[str, list[Cursor]] = defaultdict(list)
        self.includes: dict[str, set[str]] = defaultdict(set)
        # Where each macro is defined, and when: times count the preprocessor's steps.
        self.macros: dict[bytes, list[tuple[str, int]]] = defaultdict(list)
        self.ended: dict[str, int] = {}
        for time, cursor in enumerate(clang.children(clang.getTranslationUnitCursor(unit))):
            self.note(cursor, time)
        # For each time that a file was entered, the file and offset of each `#include` that led there.
        self.entries: dict[str, list[list[tuple[str, int]]]] = defaultdict(list)
        self.files: dict[str, int] = {}
        for file, stack in clang.inclusions(unit):
            self.files[self.path_of(file)] = file
            self.entries[self.path_of(file)].append([(self.path_of(at.file), at.offset) for at in stack])

    def note(self, cursor: Cursor, time: int) -> None:
        path = self.file_of(cursor)
        self.cursors[path].append(cursor)
        if cursor.kind in PREPROCESSING:
            self.ended[path] = time
        if cursor.kind == INCLUSION_DIRECTIVE:
            self.includes[path].add(self.path_of(self.clang.getIncludedFile(cursor)))
        if cursor.kind == MACRO:
            self.macros[self.clang.getCursorSpelling(cursor).encode()].append((path, time))

    def file_of(self, cursor: Cursor) -> str:
        """Empty for what Clang or its flags define."""
        return self.path_of(self.clang.position(self.clang.getCursorLocation(cursor)).file)

    def find_closure(self, path: str) -> set[str]:
        """The file and all that it includes, also where a guard made Clang pass over it."""
        found, waiting = {path, ""}, [path]
        while waiting:
            more = self.includes[waiting.pop()] - found
            found |= more
            waiting += more
        return found

    def is_whole(self, header: str) -> bool:
        """Whether it was entered once, and outside any declaration, so that its own cursors hold all that it defines."""
        entries = self.entries[header]
        return len(entries) == 1 and not any(self.is_in_declaration(path, offset) for path, offset in entries[0])

    def is_in_declaration(self, path: str, offset: int) -> bool:
        # One that a header opens, as with a lone `extern "C" {`, may end in any other.
        openers = [path, *(each for each in self.includes[path] if each.startswith(self.root))]
        for opener in openers:
            for start, end in self.extents(opener):
                if start.file != end.file or opener == path and start.offset <= offset <= end.offset:
                    return True
        return False

    def find_extents(self, path: str) -> list[tuple[Position, Position]]:
        return [self.clang.bounds(cursor) for cursor in self.cursors[path] if cursor.kind not in PREPROCESSING]

    def is_as_built(self, header: str, first: str) -> bool:
        """Whether a whole header was read as it is by itself, or through one that led to it. Nothing came before `first`."""
        chain = [header, *(path for path, _ in self.entries[header][0][:-1])]
        is_own = self.has_own_branches(header) and self.has_own_tags(header)
        return is_own and (first in chain or any(map(self.is_as_alone, chain)))

    def has_own_branches(self, header: str) -> bool:
        """Whether no macro of a file that it does not include chose what it defines. One may choose what it includes."""
        tested = tested_in(ONLY_INCLUDES.sub(b"", self.text(header)))
        definers = {path for name in tested for path, _ in self.macros[name]}
        return not any(path.startswith(self.root) for path in definers - self.closure(header))

    def has_own_tags(self, header: str) -> bool:
        """Whether no other file has declared the struct that, by itself, it would declare with `struct Job *next`."""
        named = {name for name, is_declaration in self.tags(header).items() if not is_declaration}
        closure = self.closure(header)
        named = {name for name in named if not any(name in self.tags(path) for path in self.files if path in closure and path != header)}
        return not any(name in self.tags(path) for name in named for path in self.files if path not in closure)

    def find_tags(self, path: str) -> dict[bytes, bool]:
        """The structs and unions that a file names, and whether it declares each where it first does."""
        return {name: bool(rest) for name, rest in reversed(TAG.findall(self.text(path)))}

    def is_as_alone(self, header: str) -> bool:
        """Whether the header, and what it includes of the source, met the macros that it would meet by itself."""
        closure = self.closure(header)
        own = [path for path in self.files if path.startswith(self.root)]
        undefined = {name for path in own if path not in closure for name in UNDEFINED.findall(self.text(path))}
        for path in closure.intersection(own):
            tested, expanded_from = self.conditions(path)
            if tested & undefined or not expanded_from <= closure:
                return False
            # Another header had this file read before its own headers could define the macro.
            if any(where in closure and time > self.ended.get(path, 0) for name in tested for where, time in self.macros[name]):
                return False
        return True

    def find_conditions(self, path: str) -> tuple[set[bytes], set[str]]:
        """The names that a file's conditions test, and the files whose macros it used."""
        used = (self.clang.getCursorReferenced(cursor) for cursor in self.cursors[path] if cursor.kind == EXPANSION)
        return tested_in(self.text(path)), set(map(self.file_of, used))

    def text(self, path: str) -> bytes:
        return self.clang.contents(self.unit, self.files[path])


def tested_in(text: bytes) -> set[bytes]:
    return {name for condition in CONDITION.findall(text) for name in re.findall(rb"\w+", condition)}
