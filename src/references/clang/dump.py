"""
Lists what Clang says each file defines, or with --graph what it calls. Python 3.9 or later; the code is parsed, never built
or run.
"""
from __future__ import annotations

import json
import os
import sys

# Isolated mode leaves even this folder off the path.
sys.path.insert(0, os.path.dirname(__file__))

from cache import Cache
from definitions import Listing
from graph import file_graph
from inputs import Inputs
from preprocessor import inactive_lines
from units import Observer, Rejected, Settings, Unit, Units


def file_definitions(units: Units, unit: Unit) -> object:
    clang = units.clang
    listing = Listing(clang, unit.main_file, clang.contents(unit.handle, unit.main_file))
    clang.visit(clang.getTranslationUnitCursor(unit.handle), listing.visit)
    unread = inactive_lines(clang, unit.handle, unit.main_file) + listing.mentions
    definitions = [definition for definition in listing.found.values() if definition["kind"] in units.settings["kinds"]]
    if unit.helped:
        definitions = [{**definition, "since": 2} for definition in definitions]
    return {"definitions": definitions, "unread": unread} if unread else definitions


def dump(units: Units, path: str, observe: Observer | None = None) -> object:
    try:
        with open(path, "rb"):
            pass
    except OSError as error:
        return {"error": error.strerror, "reason": "unreadable"}
    try:
        with units.parsed(path, observe) as unit:
            return file_graph(units.clang, unit) if "--graph" in sys.argv[2:] else file_definitions(units, unit)
    except Rejected as rejection:
        return rejection.answer


def cached_dump(units: Units, path: str, cache: Cache) -> object:
    answer = cache.get(path, units.arguments(path))
    if answer is None:
        inputs = Inputs(units.clang)
        answer = dump(units, path, inputs.observe)
        # A crash or a failed read may be the machine's doing, so it is tried again next time.
        if not isinstance(answer, dict) or answer.get("reason") in (None, "syntax error"):
            cache.put(path, inputs, answer)
    return answer


def main() -> None:
    settings: Settings = json.loads(sys.argv[1])
    root, prefix = os.environ["RECALL_SOURCE_ROOT"], os.environ.get("RECALL_CACHE_PREFIX")
    os.chdir(root)
    units = Units(settings, root)
    cache = Cache(prefix, settings["driver"][0], units.headers) if prefix else None
    for path in filter(None, sys.stdin.buffer.read().decode().split("\0")):
        answer = cached_dump(units, path, cache) if cache else dump(units, path)
        print(json.dumps(answer, separators=(",", ":")), flush=True)


if __name__ == "__main__":
    main()
