"""
Reads a folder's headers in one unit, since each by itself would have Clang read the same standard library again. A header
gets its answer from there only if it met the macros that it meets alone, or in a header that includes it. The rest are left to be parsed alone.
"""
from __future__ import annotations

import os
from collections import defaultdict
from contextlib import contextmanager, suppress
from typing import Callable, Iterator

from ids import real_path
from inputs import Inputs
from layout import Layout
from units import KEEP_GOING, SKIP_BODIES, Problem, Rejected, Unit, Units, problems

MOST_HEADERS = 64
UNIT_NAME = "all headers of this folder"
# A fatal error hides the others, so each may cost a parse, as may each header whose macros change another.
MOST_PARSES = 4


def groups(units: Units, paths: list[str]) -> dict[str, list[str]]:
    """For each header, those that share its folder and its flags. Nothing else decides that, so every run has the same."""
    alike: dict[tuple[str, ...], list[str]] = defaultdict(list)
    # By stem, so that `log.h` comes before `log-inl.h`, which counts on it.
    for path in sorted(paths, key=os.path.splitext):
        if units.is_header(path) and path.isprintable() and '"' not in path:
            alike[(os.path.dirname(path), *units.arguments(path))].append(path)
    chunks = (same[start : start + MOST_HEADERS] for same in alike.values() for start in range(0, len(same), MOST_HEADERS))
    return {path: chunk for chunk in chunks if len(chunk) > 1 for path in chunk}


class Together:
    def __init__(self, units: Units, inputs: Inputs, read: Callable[[Unit], object]) -> None:
        self.units, self.inputs, self.read = units, inputs, read
        self.answers: dict[str, object] = {}

    def answers_of(self, headers: list[str]) -> dict[str, object]:
        with suppress(Rejected):
            self.sort_out(headers, self.units.arguments(headers[0]))
        return self.answers

    def sort_out(self, headers: list[str], arguments: list[str]) -> None:
        """A quick parse finds the headers that have an error. Those that lack the same folder are tried again with it."""
        lenient = [flag for flag in arguments if flag != "-Wfatal-errors"] + ["-ferror-limit=0"]
        lacking: dict[tuple[str, ...], list[str]] = defaultdict(list)
        with self.parsed(headers, lenient, SKIP_BODIES | KEEP_GOING) as (layout, found):
            for path in headers:
                problem = first_in(layout, path, found)
                try:
                    remedy = self.units.remedy(problem, path, arguments) if problem and problem.header else []
                    lacking[tuple(remedy)].append(path)
                except Rejected as rejection:
                    if layout.is_as_alone(real_path(path)):
                        self.answers[path] = rejection.answer
            others = lacking.pop((), [])
            sound = without_culprits(layout, others, found)
        self.read_all(others, sound, arguments)
        for remedy, same in lacking.items():
            if len(same) > 1:
                self.sort_out(same, [*arguments, *remedy])

    def read_all(self, wanted: list[str], listed: list[str], arguments: list[str]) -> None:
        """A header that is not listed may still be read, through one that is."""
        for _ in range(MOST_PARSES if len(wanted) > 1 and listed else 0):
            with self.parsed(listed, arguments, 0) as (layout, found):
                for path in [] if found else wanted:
                    header = real_path(path)
                    if layout.is_whole(header) and layout.is_as_built(header, real_path(listed[0])):
                        self.answers[path] = self.read(Unit(layout.unit, layout.files[header], layout.cursors[header]))
                # Without the headers that are read, the others may no longer meet their macros.
                fewer = without_culprits(layout, listed, found) if found else [path for path in listed if path not in self.answers]
            wanted = [path for path in wanted if path not in self.answers]
            if not 0 < len(fewer) < len(listed) or len(wanted) < 2:
                return
            listed = fewer

    @contextmanager
    def parsed(self, headers: list[str], arguments: list[str], options: int) -> Iterator[tuple[Layout, list[Problem]]]:
        clang = self.units.clang
        path = os.path.join(os.path.dirname(headers[0]), UNIT_NAME)
        text = "".join(f'#include "{os.path.basename(header)}"\n' for header in headers)
        handle = self.units.parse(path, arguments, options, text.encode())
        try:
            found = list(problems(clang, handle))
            self.inputs.observe(handle, arguments, [each.header for each in found if each.header], path)
            yield Layout(clang, handle, self.units.headers.root), found
        finally:
            clang.disposeTranslationUnit(handle)


def without_culprits(layout: Layout, headers: list[str], found: list[Problem]) -> list[str]:
    """An error in a listed header may come of listing it, as where it has no guard. Then those that include it can stay."""
    failing = {real_path(problem.file) if problem.file else "" for problem in found}
    elsewhere = failing - set(map(real_path, headers))
    return [path for path in headers if real_path(path) not in failing and not elsewhere & layout.closure(real_path(path))]


def first_in(layout: Layout, header: str, found: list[Problem]) -> Problem | None:
    closure = layout.closure(real_path(header))
    return next((problem for problem in found if not problem.file or real_path(problem.file) in closure), None)
