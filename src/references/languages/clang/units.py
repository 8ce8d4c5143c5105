"""Parses a file as the project would, as far as its flags and its own headers say."""
from __future__ import annotations

import os
import re
from contextlib import contextmanager
from ctypes import byref, c_char_p, c_void_p
from functools import cached_property
from typing import Callable, Iterator, NamedTuple, Sequence, TypedDict

from database import Database
from headers import Headers
from ids import real_path
from libclang import Clang, Cursor, UnsavedFile

ERROR_SEVERITY = 3
CRASHED = 2
# Values of CXTranslationUnit_Flags.
DETAILED_PREPROCESSING_RECORD, INCOMPLETE, SKIP_BODIES, KEEP_GOING = 0x1, 0x2, 0x40, 0x200
# What the helper may be asked for, besides definitions.
GRAPH, COMMANDS = "--graph", "--commands"
MOST_INCLUDERS = 3
# The flag for a folder that we found. It is searched last, so nothing in it hides a header that Clang had before.
FOUND = "-idirafter"
NOT_FOUND = re.compile(r"'(.+)' file not found")
ERROR_DIRECTIVE = re.compile(rb"error\b")


class Settings(TypedDict):
    library: str
    driver: list[str]
    # Clang's name for the language of each extension. The first is that of any other file.
    languages: dict[str, str]
    language: str
    kinds: list[str]
    flags: list[str]
    database: str | None
    # The SDK of macOS, which libclang does not find by itself.
    sdk: str | None


class Rejected(Exception):
    def __init__(self, error: str, reason: str = "syntax error", lacks_header: bool = False) -> None:
        self.answer, self.lacks_header = {"error": error, "reason": reason}, lacks_header


class Problem(NamedTuple):
    text: str
    line: int
    # The header that was not found, if that is the problem, and the file that asked for it.
    header: str | None
    file: str

    def told_of(self, path: str) -> str:
        where = "" if real_path(self.file) == real_path(path) else f" of {os.path.basename(self.file)}"
        return f"line {self.line}{where}: {self.text}" if self.file else self.text


class Unit(NamedTuple):
    handle: c_void_p
    # The file that is asked about. A header may be read in the unit of another.
    main_file: int
    # Its outermost cursors, where they are known already.
    cursors: list[Cursor] | None = None
    # How it was parsed, and the file and offset of each `#include` that led to the header, innermost first.
    arguments: Sequence[str] = ()
    includers: Sequence[tuple[str, int]] = ()


# Hears of each parse: its unit, its arguments, and the headers that it missed.
Observer = Callable[[c_void_p, list[str], list[str]], None]


class Units:
    def __init__(self, settings: Settings, root: str, mode: str) -> None:
        self.settings, self.mode = settings, mode
        # To instantiate templates at a unit's end takes time, and adds no definition to the text. Calls lead to them, though.
        self.options = DETAILED_PREPROCESSING_RECORD | {GRAPH: 0, COMMANDS: INCOMPLETE | SKIP_BODIES}.get(mode, INCOMPLETE)
        self.headers = Headers(root, tuple(f".{extension}" for extension in settings["languages"]))

    @cached_property
    def clang(self) -> Clang:
        return Clang(self.settings["library"])

    @cached_property
    def index(self) -> int:
        return self.clang.createIndex(0, 0)

    @cached_property
    def database(self) -> Database | None:
        folder = self.settings["database"]
        return Database(self.clang, folder) if folder else None

    def language(self, path: str) -> str:
        languages = self.settings["languages"]
        return languages.get(path.rpartition(".")[2]) or next(iter(languages.values()))

    def is_header(self, path: str) -> bool:
        return self.language(path).endswith("-header")

    def includers(self, header: str) -> list[str]:
        """The nearest few, also through other headers."""
        found = [header]
        for path in found:
            found += [each for each in self.headers.includers(path) if each not in found]
            if len(found) > MOST_INCLUDERS:
                break
        return found[1 : MOST_INCLUDERS + 1]

    def arguments(self, path: str) -> list[str]:
        language = self.language(path)
        given = (self.database.flags(path) if self.database else []) + self.settings["flags"]
        # A header may take its flags from a file in the other language, whose standard Clang would refuse.
        flags = [flag for flag in given if "-std=" not in flag or ("++" in flag) == ("++" in language)]
        return [*self.settings["driver"], "-x", language, "-w", "-Wfatal-errors", "-fno-spell-checking", *flags]

    @contextmanager
    def parsed(self, path: str, observe: Observer) -> Iterator[Unit]:
        """Raises `Rejected` on any error: Clang recovers, and then drops or misreads definitions without a sign."""
        arguments = self.arguments(path)
        while True:
            handle = self.parse(path, arguments)
            try:
                main_file = self.clang.getFile(handle, path.encode())
                problem = next(problems(self.clang, handle), None)
                observe(handle, arguments, [problem.header] if problem and problem.header else [])
                if not problem:
                    yield Unit(handle, main_file, arguments=arguments)
                    return
            finally:
                self.clang.disposeTranslationUnit(handle)
            arguments = arguments + self.remedy(problem, path, arguments)

    def remedy(self, problem: Problem, path: str, arguments: list[str]) -> list[str]:
        if not problem.header:
            raise Rejected(problem.told_of(path))
        sdk = self.settings["sdk"]
        if sdk and not any(argument.startswith(("-isysroot", "--sysroot")) for argument in arguments):
            return ["-isysroot", sdk]
        folders = self.headers.nearest(problem.header, os.path.abspath(problem.file), path)
        if len(folders) == 1 and FOUND + folders[0] not in arguments:
            return [FOUND + folders[0]]
        rivals = f", and the source has {len(folders)} of that name" if len(folders) > 1 else ""
        advice = "Name its folder with -I in `flags`, or give `compileCommands`"
        raise Rejected(f"{problem.told_of(path)}{rivals}. {advice}", lacks_header=True)

    def parse(self, path: str, arguments: list[str], options: int = 0, text: bytes | None = None) -> c_void_p:
        """With `text`, the file need not exist."""
        handle = c_void_p()
        unsaved = (None, 0) if text is None else (byref(UnsavedFile(path.encode(), text, len(text))), 1)
        argv = (c_char_p * len(arguments))(*map(os.fsencode, arguments))
        failure = self.clang.parseTranslationUnit2FullArgv(
            self.index, path.encode(), argv, len(argv), *unsaved, options | self.options, byref(handle)
        )
        if failure:
            cause = "libclang crashed" if failure == CRASHED else "libclang did not take its flags"
            raise Rejected(f"{cause}: {' '.join(arguments[1:])}", "parser crashed")
        return handle


def problems(clang: Clang, handle: c_void_p) -> Iterator[Problem]:
    for number in range(clang.getNumDiagnostics(handle)):
        diagnostic = clang.getDiagnostic(handle, number)
        if clang.getDiagnosticSeverity(diagnostic) < ERROR_SEVERITY:
            continue
        at = clang.position(clang.getDiagnosticLocation(diagnostic))
        text = clang.getDiagnosticSpelling(diagnostic)
        missing = NOT_FOUND.match(text)
        file = clang.getFileName(at.file) if at.file else ""
        if file and ERROR_DIRECTIVE.match(clang.contents(handle, at.file), at.offset):
            text = f"#error {text} (if it asks for a macro, define that in `flags`, as in -DNAME)"
        # Clang's own advice, to write an include in quotes, is not for a user who cannot edit the corpus.
        yield Problem(missing[0] if missing else text, at.line, missing[1] if missing else None, file)
