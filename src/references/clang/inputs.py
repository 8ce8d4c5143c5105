"""What the parses of one file read and asked for."""
from __future__ import annotations

import os
import re
import time
from ctypes import c_void_p
from hashlib import sha256

from libclang import CONTINUE, Clang, Cursor

INCLUSION_DIRECTIVE = 503
# libclang does not report what `__has_include` asks for. `#define __has_include(x) 0` asks for nothing.
HAS_INCLUDE = re.compile(rb'__has_include(?:_next)?[\s\\]*\([\s\\]*(?:[<"](?P<name>[^>"\n]+)[>"]|(?P<stub>\w+\)[ \t]+0\b))?')
OTHER_INPUT = re.compile(rb"#[ \t]*(embed\b|pragma[ \t]+(GCC[ \t]+dependency|include_alias))")


class Inputs:
    """What the parses of one file depended on."""

    def __init__(self, clang: Clang) -> None:
        self.clang = clang
        self.started = time.time()
        self.commands: list[list[str]] = []
        self.files: dict[str, str] = {}
        self.names: set[str] = set()
        self.missing: set[str] = set()
        # False where the file depends on something that is not noted here.
        self.known = True

    def observe(self, unit: c_void_p, arguments: list[str], missing: str | None) -> None:
        self.commands.append(arguments)
        if missing:
            self.missing.add(missing)
            self.names.add(missing)
        self.clang.visit(self.clang.getTranslationUnitCursor(unit), self.note_inclusion)
        for path, content in self.clang.files_read(unit):
            digest = sha256(content).hexdigest()
            if self.files.get(path) == digest:
                continue
            # It changed between two parses.
            self.known &= path not in self.files
            self.files[path] = digest
            self.note_tests(content)

    def note_inclusion(self, cursor: Cursor, _: Cursor) -> int:
        if cursor.kind == INCLUSION_DIRECTIVE:
            self.names.add(self.clang.getCursorSpelling(cursor))
        return CONTINUE

    def note_tests(self, content: bytes) -> None:
        for test in HAS_INCLUDE.finditer(content):
            if test["name"]:
                self.names.add(os.fsdecode(test["name"]))
            elif not test["stub"]:
                self.known = False
        if b"__has_embed" in content or OTHER_INPUT.search(content):
            self.known = False
