"""Where Clang may look for a header."""
from __future__ import annotations

import os
import re
import subprocess
from functools import cache

from database import opaque_flag
from inputs import Inputs
from units import FOUND

OPAQUE_COMMAND = re.compile(r"\(headermap\)| -(fmodules|include-pch|ivfsoverlay) ")
SEARCH_LIST = re.compile(r'#include "\.\.\." search starts here:(.*)End of search list', re.S)
SEARCHED = re.compile(r"^ (.+)$", re.M)
PLAIN_STEP = re.compile(r"(\w(?:[\w.+-]*\w)?)(?:/|$)", re.A)
# Clang marks a folder of frameworks with this, and so do we.
FRAMEWORKS = " (framework directory)"


def driver_output(command: str, flags: tuple[str, ...]) -> str:
    """The whole command and search path that Clang makes of these flags. Empty where they may bring other inputs."""
    if opaque_flag(flags):
        return ""
    ran = subprocess.run([command, *flags, "-v", "-fsyntax-only", "-"], input=b"", capture_output=True)
    output = os.fsdecode(ran.stderr).replace("\r\n", "\n")
    return output if SEARCH_LIST.search(output) and not OPAQUE_COMMAND.search(output) else ""


def searched_folders(inputs: Inputs, outputs: list[str]) -> list[str]:
    """The search path, the working folder, and the folder of every file that could include its neighbour."""
    folders = {"."}
    for output in outputs:
        folders.update(SEARCHED.findall("".join(SEARCH_LIST.findall(output))))
    folders.update(flag.removeprefix(FOUND) for command in inputs.commands for flag in command if flag.startswith(FOUND))
    for path in inputs.files:
        folders.add(os.path.dirname(path))
        if ".framework/" in path:
            folders.add(path.partition(".framework/")[0] + ".framework/Frameworks" + FRAMEWORKS)
    return sorted(folders)


def files_among(folder: str, names: list[str]) -> list[str]:
    """Few of a unit's hundreds of names are in any one folder, so one listing rules out the rest, on a disk that ignores case too."""
    try:
        entries = {entry.lower() for entry in os.listdir(folder)}
    except OSError:
        return [path for name in names for path in files_named(folder, name)]
    possible = (name for name in names if not (first := first_step(name)) or first in entries)
    return [path for name in possible for path in files_named(folder, name)]


@cache
def first_step(name: str) -> str | None:
    """`sys` for `sys/stat.h`. None where a disk might spell it otherwise, or no listing would have it."""
    plain = PLAIN_STEP.match(name)
    return plain[1].lower() if plain else None


def files_named(folder: str, name: str) -> list[str]:
    """The readable files that `#include <name>` could take from this folder."""
    if folder.endswith(FRAMEWORKS):
        framework, _, header = name.partition("/")
        bundle = os.path.join(folder.removesuffix(FRAMEWORKS), f"{framework}.framework")
        paths = [os.path.join(bundle, part, header) for part in ("Headers", "PrivateHeaders")]
    else:
        paths = [os.path.join(folder, name)]
    return [path for path in paths if os.access(path, os.R_OK) and os.path.isfile(path)]
