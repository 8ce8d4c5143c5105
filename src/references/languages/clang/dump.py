"""
Lists what Clang says each file defines, with --graph what it calls, or with --commands what it takes to parse it.
Python 3.9 or later; the code is parsed, never built or run.
"""
from __future__ import annotations

import json
import os
import sys
from contextlib import suppress
from typing import Callable, TypeVar

# Isolated mode leaves even this folder off the path.
sys.path.insert(0, os.path.dirname(__file__))

from cache import Cache
from ids import real_path
from inputs import Inputs
from layout import Layout
from preprocessor import inactive_lines
from together import Together, groups
from units import COMMANDS, GRAPH, Rejected, Settings, Unit, Units

Answer = TypeVar("Answer")


def file_definitions(units: Units, unit: Unit) -> object:
    # Nothing is kept compiled, and a warm run needs neither this module nor `graph`.
    from definitions import Listing

    clang = units.clang
    listing = Listing(clang, unit.main_file, clang.contents(unit.handle, unit.main_file), units.settings["language"])
    clang.visit_from(unit.handle, unit.cursors, listing.visit)
    unread = inactive_lines(clang, unit.handle, unit.main_file) + listing.mentions
    definitions = [definition for definition in listing.found.values() if definition["kind"] in units.settings["kinds"]]
    return {"definitions": definitions, "unread": unread} if unread else definitions


def file_command(units: Units, unit: Unit) -> object:
    """Another program has its own driver, and should go on after an error."""
    flags = [flag for flag in unit.arguments[len(units.settings["driver"]) :] if flag != "-Wfatal-errors"]
    root = real_path(units.headers.root)
    after = [{"path": os.path.relpath(path, root), "offset": offset} for path, offset in reversed(unit.includers)]
    return {"flags": flags, "after": after}


class Dumper:
    def __init__(self, units: Units, cache: Cache, paths: list[str]) -> None:
        self.units, self.cache = units, cache
        # A neighbour's overload could take a call, so only definitions are read in a unit that no build has.
        self.groups = {} if units.mode else groups(units, paths)
        self.shared: dict[str, dict[str, object]] = {}

    def answer(self, path: str) -> object:
        if group := self.groups.get(path):
            if group[0] not in self.shared:
                self.shared[group[0]] = self.cached(group, lambda inputs: Together(self.units, inputs, self.read).answers_of(group))
            if path in self.shared[group[0]]:
                return self.shared[group[0]][path]
        return self.cached([path], lambda inputs: self.alone(path, inputs))

    def cached(self, paths: list[str], compute: Callable[[Inputs], Answer]) -> Answer:
        arguments = self.units.arguments(paths[0])
        answer = self.cache.get(paths, arguments)
        if answer is None:
            inputs = Inputs(self.units.clang)
            answer = compute(inputs)
            # A crash or a failed read may be the machine's doing, so it is tried again next time.
            if not isinstance(answer, dict) or answer.get("reason") in (None, "syntax error"):
                self.cache.put(paths, arguments, inputs, answer)
        return answer

    def alone(self, path: str, inputs: Inputs) -> object:
        try:
            with open(path, "rb"):
                pass
        except OSError as error:
            return {"error": error.strerror, "reason": "unreadable"}
        try:
            with self.units.parsed(path, inputs.observe) as unit:
                return self.read(unit)
        except Rejected as rejection:
            # No other file brings a header that is missing.
            if self.units.is_header(path) and not rejection.lacks_header:
                return self.through_includer(path, inputs, rejection.answer)
            return rejection.answer

    def through_includer(self, path: str, inputs: Inputs, otherwise: object) -> object:
        """A header may count on what the file that includes it has declared before."""
        units, header = self.units, real_path(path)
        inputs.included.add(path)
        for includer in units.includers(path):
            with suppress(Rejected), units.parsed(includer, inputs.observe) as unit:
                layout = Layout(units.clang, unit.handle, units.headers.root)
                if layout.is_whole(header):
                    return self.read(Unit(unit.handle, layout.files[header], layout.cursors[header], unit.arguments, layout.entries[header][0]))
        return otherwise

    def read(self, unit: Unit) -> object:
        if self.units.mode == COMMANDS:
            return file_command(self.units, unit)
        from graph import file_graph

        return file_graph(self.units.clang, unit) if self.units.mode == GRAPH else file_definitions(self.units, unit)


def main() -> None:
    settings: Settings = json.loads(sys.argv[1])
    root = os.environ["RECALL_SOURCE_ROOT"]
    os.chdir(root)
    units = Units(settings, root, "".join(sys.argv[2:]))
    cache = Cache(os.environ.get("RECALL_CACHE_PREFIX"), units)
    paths = list(filter(None, sys.stdin.buffer.read().decode().split("\0")))
    dumper = Dumper(units, cache, paths)
    for path in paths:
        print(json.dumps(dumper.answer(path), separators=(",", ":")), flush=True)


if __name__ == "__main__":
    main()
