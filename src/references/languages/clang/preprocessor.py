"""A file's `#if` branches and include guards."""
from __future__ import annotations

import re
from ctypes import c_void_p
from typing import Iterator

from libclang import Clang

COMMENT_STRING_OR_DIRECTIVE = re.compile(
    rb'//[^\n]*|/\*.*?\*/|"(?:\\.|[^"\\\n])*"|\'(?:\\.|[^\'\\\n])*\''
    rb'|#[ \t]*(if\w*|endif|define)\b[ \t]*(?:!\s*defined[ (]*)?(\w*)',
    re.S,
)
GUARD = re.compile(
    rb"#[ \t]*if(?:ndef[ \t]+|[ \t]*![ \t]*defined[ (]*)(\w+).*\s*"
    rb"#[ \t]*define[ \t]+(\1)(?:[ \t]+1)?[ \t]*(?:/[/*]|\r?$)",
    re.M,
)


def branches(source: bytes) -> Iterator[range]:
    """The offsets between each `#if` and its `#endif`, but for an include guard's. libclang reports only inactive ones."""
    directives = [found for found in COMMENT_STRING_OR_DIRECTIVE.finditer(source) if found[1]]
    guarded = len(directives) > 2 and directives[1][1] == b"define" and directives[0][2] == directives[1][2]
    opened: list[int] = []
    for directive in directives[1 if guarded else 0 :]:
        if directive[1].startswith(b"if"):
            opened.append(directive.start())
        elif directive[1] == b"endif" and opened:
            yield range(opened.pop(), directive.start())


def guards(source: bytes) -> set[int]:
    """The offsets of the macros that are defined, with no value or as 1, right after a test that they are not."""
    return {found.start(2) for found in GUARD.finditer(source)}


def inactive_lines(clang: Clang, unit: c_void_p, file: int) -> list[tuple[int, int]]:
    """The first and last line of each branch that Clang passed over, without the directives around it."""
    skipped = clang.getSkippedRanges(unit, file)
    ranges = skipped.contents.ranges[: skipped.contents.count]
    lines = [(start.line + 1, end.line - 1) for start, end in map(clang.ends_of, ranges)]
    clang.disposeSourceRangeList(skipped)
    return [(first, last) for first, last in lines if first <= last]
