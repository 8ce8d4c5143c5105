"""A file's flags from compile_commands.json. For a file that it lacks, such as a header, Clang takes the nearest one's."""
from __future__ import annotations

import os
import re
from ctypes import byref, c_int
from typing import Iterable

from libclang import Clang

# Only what changes the parse is kept. The rest may be another compiler's, write files or load plugins.
WITH_PATH = re.compile(r"(-I|-F|-isystem|-iquote|-idirafter|-iframework|-isysroot|--sysroot)=?(.*)")
WITH_VALUE = ("-D", "-U", "-include", "-imacros", "-target")
ALONE = re.compile(
    r"-[DU].+|--?std(lib)?=.+|--target=.+|-ansi|-pthread|-nostd(lib)?inc(\+\+)?|-O[0-3s]?"
    r"|-m(32|64|arch=.+|(sse|ssse|avx|bmi|fma|aes)[\w.]*)"
    r"|-f(no-)?(blocks|char8_t|declspec|exceptions|freestanding|gnu-keywords|ms-compatibility|ms-extensions|objc-arc"
    r"|objc-exceptions|objc-runtime=.+|operator-names|rtti|(un)?signed-char)"
)
HARMLESS = re.compile(r"-w|-W[\w+=-]+|-ferror-limit=\d+|-fno-spell-checking")


def opaque_flag(flags: Iterable[str]) -> str | None:
    """The first flag that is not known to write nothing, and to read nothing but headers."""
    rest = iter(flags)
    for flag in rest:
        with_path = WITH_PATH.fullmatch(flag)
        if flag in (*WITH_VALUE, "-x", "-resource-dir") or with_path and not with_path[2]:
            next(rest, "")
        elif not (with_path or ALONE.fullmatch(flag) or HARMLESS.fullmatch(flag)):
            return flag
    return None


class Database:
    def __init__(self, clang: Clang, folder: str) -> None:
        self.clang = clang
        error = c_int()
        self.handle = clang.CompilationDatabase_fromDirectory(folder.encode(), byref(error))
        if error.value:
            raise SystemExit(f"Clang cannot read compile_commands.json in {folder}")

    def flags(self, path: str) -> list[str]:
        clang = self.clang
        commands = clang.CompilationDatabase_getCompileCommands(self.handle, path.encode())
        command = clang.CompileCommands_getCommand(commands, 0)
        if not command:
            return []
        folder = clang.CompileCommand_getDirectory(command)
        arguments = iter([clang.CompileCommand_getArg(command, at) for at in range(1, clang.CompileCommand_getNumArgs(command))])
        clang.CompileCommands_dispose(commands)
        kept: list[str] = []
        for argument in arguments:
            if argument in WITH_VALUE:
                value = next(arguments, "")
                beside = os.path.join(folder, value)
                kept += [argument, beside if argument.startswith("-i") and os.path.isfile(beside) else value]
            elif found := WITH_PATH.fullmatch(argument):
                kept += [found[1], os.path.join(folder, found[2] or next(arguments, ""))]
            elif ALONE.fullmatch(argument):
                kept.append(argument)
            elif argument == "-Xclang":
                next(arguments, "")
        return kept
