"""Lists what Clang says each file defines. Python 3.9 or later; the code is parsed, never built or run."""
from __future__ import annotations

import json
import os
import sys
from ctypes import byref, c_char_p, c_void_p
from typing import TypedDict

# Isolated mode leaves even this folder off the path.
sys.path.insert(0, os.path.dirname(__file__))

from database import Database
from definitions import Listing
from libclang import Clang

ERROR_SEVERITY = 3
CRASHED = 2


class Settings(TypedDict):
    library: str
    driver: list[str]
    # Clang's name for the language of each extension.
    languages: dict[str, str]
    kinds: list[str]
    flags: list[str]
    database: str | None


def dump(clang: Clang, index: int, path: str, arguments: list[str], kinds: list[str]) -> object:
    try:
        with open(path, "rb") as file:
            source = file.read()
    except OSError as error:
        return {"error": error.strerror, "reason": "unreadable"}
    unit = c_void_p()
    argv = (c_char_p * len(arguments))(*(argument.encode() for argument in arguments))
    failure = clang.parseTranslationUnit2FullArgv(index, path.encode(), argv, len(argv), None, 0, 0, byref(unit))
    if failure:
        cause = "libclang crashed" if failure == CRASHED else "libclang did not take its flags"
        return {"error": f"{cause}: {' '.join(arguments[1:])}", "reason": "parser crashed"}
    try:
        main_file = clang.getFile(unit, path.encode())
        # Clang recovers from any error, and then drops or misreads definitions without a sign.
        if problem := first_error(clang, unit, main_file):
            return {"error": problem}
        listing = Listing(clang, main_file, source)
        clang.visit(clang.getTranslationUnitCursor(unit), listing.visit)
        return [definition for definition in listing.found.values() if definition["kind"] in kinds]
    finally:
        clang.disposeTranslationUnit(unit)


def first_error(clang: Clang, unit: c_void_p, main_file: int) -> str | None:
    for number in range(clang.getNumDiagnostics(unit)):
        diagnostic = clang.getDiagnostic(unit, number)
        if clang.getDiagnosticSeverity(diagnostic) >= ERROR_SEVERITY:
            at = clang.position(clang.getDiagnosticLocation(diagnostic))
            message = clang.getDiagnosticSpelling(diagnostic)
            if message.endswith("file not found"):
                message += ". Name its folder with -I in `flags`, or give `compileCommands`"
            if not at.file:
                return message
            header = "" if clang.File_isEqual(at.file, main_file) else f" of {os.path.basename(clang.getFileName(at.file))}"
            return f"line {at.line}{header}: {message}"
    return None


def main() -> None:
    settings: Settings = json.loads(sys.argv[1])
    clang = Clang(settings["library"])
    index = clang.createIndex(0, 0)
    database = Database(clang, settings["database"]) if settings["database"] else None
    os.chdir(os.environ["RECALL_SOURCE_ROOT"])
    for path in filter(None, sys.stdin.buffer.read().decode().split("\0")):
        language = settings["languages"][path.rpartition(".")[2]]
        recorded = database.flags(path) if database else []
        # A header may take its flags from a file in the other language, whose standard Clang would refuse.
        flags = [flag for flag in recorded + settings["flags"] if "-std=" not in flag or ("++" in flag) == ("++" in language)]
        arguments = [*settings["driver"], "-x", language, "-w", "-ferror-limit=1", "-fno-spell-checking", *flags]
        print(json.dumps(dump(clang, index, path, arguments, settings["kinds"]), separators=(",", ":")), flush=True)


if __name__ == "__main__":
    main()
