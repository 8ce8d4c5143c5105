"""Parses a file as the project would, as far as its flags and its own headers say."""
from __future__ import annotations

import os
import re
from contextlib import contextmanager
from ctypes import byref, c_char_p, c_void_p
from functools import cached_property
from typing import Callable, Iterator, NamedTuple, TypedDict

from database import Database
from headers import Headers
from libclang import Clang

ERROR_SEVERITY = 3
CRASHED = 2
DETAILED_PREPROCESSING_RECORD = 1
# The flag for a folder that we found. It is searched last, so nothing in it hides a header that Clang had before.
FOUND = "-idirafter"
NOT_FOUND = re.compile(r"'(.+)' file not found")


class Settings(TypedDict):
    library: str
    driver: list[str]
    # Clang's name for the language of each extension. The first is that of any other file.
    languages: dict[str, str]
    kinds: list[str]
    flags: list[str]
    database: str | None
    # The SDK of macOS, which libclang does not find by itself.
    sdk: str | None


class Rejected(Exception):
    def __init__(self, error: str, reason: str = "syntax error") -> None:
        self.answer = {"error": error, "reason": reason}


class Problem(NamedTuple):
    text: str
    # The header that was not found, if that is the problem, and the file that asked for it.
    header: str | None
    file: str


class Unit(NamedTuple):
    handle: c_void_p
    main_file: int
    # It parsed only with headers that we found for it.
    helped: bool


# Hears of each parse: its unit, its arguments, and the header that it missed.
Observer = Callable[[c_void_p, list[str], "str | None"], None]


class Units:
    def __init__(self, settings: Settings, root: str) -> None:
        self.settings = settings
        self.headers = Headers(root)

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

    def arguments(self, path: str) -> list[str]:
        languages = self.settings["languages"]
        language = languages.get(path.rpartition(".")[2]) or next(iter(languages.values()))
        given = (self.database.flags(path) if self.database else []) + self.settings["flags"]
        # A header may take its flags from a file in the other language, whose standard Clang would refuse.
        flags = [flag for flag in given if "-std=" not in flag or ("++" in flag) == ("++" in language)]
        return [*self.settings["driver"], "-x", language, "-w", "-ferror-limit=1", "-fno-spell-checking", *flags]

    @contextmanager
    def parsed(self, path: str, observe: Observer | None = None) -> Iterator[Unit]:
        """Raises `Rejected` on any error: Clang recovers, and then drops or misreads definitions without a sign."""
        given = arguments = self.arguments(path)
        while True:
            handle = self.parse(path, arguments)
            try:
                main_file = self.clang.getFile(handle, path.encode())
                problem = first_problem(self.clang, handle, main_file)
                if observe:
                    observe(handle, arguments, problem.header if problem else None)
                if not problem:
                    yield Unit(handle, main_file, arguments != given)
                    return
            finally:
                self.clang.disposeTranslationUnit(handle)
            arguments = arguments + self.remedy(problem, path, arguments)

    def remedy(self, problem: Problem, path: str, arguments: list[str]) -> list[str]:
        if not problem.header:
            raise Rejected(problem.text)
        sdk = self.settings["sdk"]
        if sdk and not any(argument.startswith(("-isysroot", "--sysroot")) for argument in arguments):
            return ["-isysroot", sdk]
        folders = self.headers.nearest(problem.header, os.path.abspath(problem.file), path)
        if len(folders) == 1 and FOUND + folders[0] not in arguments:
            return [FOUND + folders[0]]
        rivals = f", and the source has {len(folders)} of that name" if len(folders) > 1 else ""
        raise Rejected(f"{problem.text}{rivals}. Name its folder with -I in `flags`, or give `compileCommands`")

    def parse(self, path: str, arguments: list[str]) -> c_void_p:
        handle = c_void_p()
        argv = (c_char_p * len(arguments))(*map(os.fsencode, arguments))
        failure = self.clang.parseTranslationUnit2FullArgv(
            self.index, path.encode(), argv, len(argv), None, 0, DETAILED_PREPROCESSING_RECORD, byref(handle)
        )
        if failure:
            cause = "libclang crashed" if failure == CRASHED else "libclang did not take its flags"
            raise Rejected(f"{cause}: {' '.join(arguments[1:])}", "parser crashed")
        return handle


def first_problem(clang: Clang, handle: c_void_p, main_file: int) -> Problem | None:
    for number in range(clang.getNumDiagnostics(handle)):
        diagnostic = clang.getDiagnostic(handle, number)
        if clang.getDiagnosticSeverity(diagnostic) < ERROR_SEVERITY:
            continue
        at = clang.position(clang.getDiagnosticLocation(diagnostic))
        text = clang.getDiagnosticSpelling(diagnostic)
        missing = NOT_FOUND.match(text)
        file = clang.getFileName(at.file) if at.file else ""
        if file:
            where = "" if clang.File_isEqual(at.file, main_file) else f" of {os.path.basename(file)}"
            # Clang's own advice, to write an include in quotes, is not for a user who cannot edit the corpus.
            text = f"line {at.line}{where}: {missing[0] if missing else text}"
        return Problem(text, missing[1] if missing else None, file)
    return None
