"""What the parses behind one answer read and asked for."""
from __future__ import annotations

import os
import re
import time
from ctypes import c_void_p
from hashlib import sha256

from kinds import INCLUSION_DIRECTIVE
from libclang import CONTINUE, Clang, Cursor

DIRECTIVE = re.compile(rb"^[ \t]*#[ \t]*(?:define[ \t]+(\w+)\(([^)]*)\))?((?:.*\\\r?\n)*.*)", re.M)
COMMENT = re.compile(rb"//.*|/\*.*?(?:\*/|$)", re.S)
ALIAS = re.compile(rb"define[ \t]+(\w+)[ \t]+(\w+)\s*")
# A call in a directive, with its first argument if that is a header's name or a word.
CALL = re.compile(rb'(\w+)[\s\\]*\((?=[\s\\]*(?:[<"]([^>"\n]+)[>"]|(\w+))?)')
OTHER_INPUT = re.compile(rb"#[ \t]*(embed\b|pragma[ \t]+(GCC[ \t]+dependency|include_alias))|__has_embed[ \t]*\(")


class Inputs:
    def __init__(self, clang: Clang) -> None:
        self.clang = clang
        self.started = time.time()
        self.commands: list[list[str]] = []
        self.files: dict[str, str] = {}
        self.names: set[str] = set()
        self.missing: set[str] = set()
        # The headers that were read through a file that includes them.
        self.included: set[str] = set()
        # Why the answer depends on something that is not noted here.
        self.unknown: str | None = None
        self.texts: dict[str, bytes] = {}

    def observe(self, unit: c_void_p, arguments: list[str], missing: list[str], unsaved: str | None = None) -> None:
        self.commands.append(arguments)
        self.missing.update(missing)
        self.names.update(missing)
        self.clang.visit(self.clang.getTranslationUnitCursor(unit), self.note_inclusion)
        for path, content in self.clang.files_read(unit):
            if path == unsaved or self.texts.get(path) == content:
                continue
            if path in self.files:
                self.unknown = f"{os.path.basename(path)} changed while it was read"
            self.files[path], self.texts[path] = sha256(content).hexdigest(), content
            if other := OTHER_INPUT.search(content):
                self.unknown = f"{os.path.basename(path)} has `{other[0].decode()}`, which reads a file that Clang does not report"

    def note_inclusion(self, cursor: Cursor, _: Cursor) -> int:
        if cursor.kind == INCLUSION_DIRECTIVE:
            self.names.add(self.clang.getCursorSpelling(cursor))
        return CONTINUE

    def note_tests(self) -> None:
        """libclang does not report what `__has_include` asks for, so that is read from the text, and through macros for it."""
        askers = [b"__has_include"]
        for asker in askers:
            for path, content in self.texts.items():
                if asker in content:
                    askers += self.note_questions(asker, path, content) - set(askers)

    def note_questions(self, asker: bytes, path: str, content: bytes) -> set[bytes]:
        """Returns the macros that pass their argument on to `asker`."""
        wrappers: set[bytes] = set()
        for macro, parameters, body in DIRECTIVE.findall(content):
            if (alias := ALIAS.fullmatch(body)) and alias[2] == asker:
                wrappers.add(alias[1])
            for called, header, word in CALL.findall(COMMENT.sub(b"", body)) if asker in body else []:
                if called not in (asker, asker + b"_next"):
                    continue
                if header:
                    self.names.add(os.fsdecode(header))
                elif word and parameters.strip() == word:
                    wrappers.add(macro)
                else:
                    self.unknown = f"{os.path.basename(path)} gives `{called.decode()}` a header name that a macro computes"
        return wrappers
