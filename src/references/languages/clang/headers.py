"""Finds a missing header, and the files that include a header, among the files of the corpus source."""
from __future__ import annotations

import os
import re
from contextlib import suppress
from functools import cached_property
from pathlib import PurePath

INCLUDE = re.compile(rb'^[ \t]*#[ \t]*(?:include|import)[ \t]*[<"](?:\.\.?/)*([^>"\n]+)', re.M)


class Headers:
    def __init__(self, root: str, extensions: tuple[str, ...]) -> None:
        self.root, self.extensions = root, extensions

    @cached_property
    def by_name(self) -> dict[str, list[str]]:
        paths: dict[str, list[str]] = {}
        for folder, folders, names in os.walk(self.root):
            folders[:] = [name for name in folders if not name.startswith(".") and name != "node_modules"]
            for name in names:
                paths.setdefault(name, []).append(os.path.join(folder, name))
        return paths

    @cached_property
    def includes(self) -> dict[str, list[str]]:
        """The files that name each header in an `#include`, whether or not that line is active."""
        paths: dict[str, list[str]] = {}
        for path in (path for name, same in self.by_name.items() if name.endswith(self.extensions) for path in same):
            with suppress(OSError), open(path, "rb") as file:
                for name in INCLUDE.findall(file.read()):
                    paths.setdefault(os.fsdecode(name), []).append(path)
        return paths

    def includers(self, header: str) -> list[str]:
        parts = PurePath(header).parts
        names = ("/".join(parts[start:]) for start in range(1, len(parts)))
        return sorted({path for name in names for path in self.includes.get(name, [])} - {header})

    def folders_with(self, header: str) -> list[str]:
        """The folders from which `lib/db.h` names a file."""
        parts = PurePath(header).parts
        paths = map(PurePath, self.by_name.get(os.path.basename(header), []))
        folders = [path.parents[len(parts) - 1] for path in paths if path.parts[-len(parts) :] == parts]
        return sorted(str(folder) for folder in folders if folder.is_relative_to(self.root))

    def nearest(self, header: str, includer: str, main_file: str) -> list[str]:
        """Of those folders, the ones that share the longest path with the main file."""
        # A wrapper named glib.h that includes <glib.h> does not mean itself.
        folders = [folder for folder in self.folders_with(header) if PurePath(folder, header) != PurePath(includer)]
        shared = {folder: len(os.path.commonpath([folder, main_file])) for folder in folders}
        return [folder for folder in folders if shared[folder] == max(shared.values())]
