"""
Keeps the answer for a file, or for headers that were read together, with all that decided it, and gives it back only while all of that still holds:

- the arguments, and the command line and search path that Clang's driver makes of them
- the bytes of every file that was read
- which of the names that were asked for exist in which of the folders that may be searched
- where the source has a header that was missing
- which files include a header that does not parse alone

Where that cannot be known, as for a flag that reads other files, nothing is kept, and a warning says why.
"""
from __future__ import annotations

import json
import os
from contextlib import suppress
from functools import cache
from hashlib import sha256
from typing import Any, TypedDict

from database import opaque_flag
from inputs import Inputs
from search import driver_output, files_among, files_named, searched_folders
from units import FOUND, Units


class Entry(TypedDict):
    answer: object
    asked: list[list[str]]
    # Each parse's arguments, with the hash of what the driver says to them.
    commands: list[tuple[list[str], str]]
    files: dict[str, str]
    names: list[str]
    folders: list[str]
    present: str
    missing: dict[str, list[str]]
    includers: dict[str, str]


class Cache:
    def __init__(self, prefix: str | None, units: Units) -> None:
        self.prefix, self.units, self.headers = prefix, units, units.headers

    def get(self, paths: list[str], arguments: list[str]) -> Any:
        if not self.prefix:
            return None
        try:
            with open(self.entry_path(paths), "rb") as file:
                checksum, _, body = file.read().partition(b"\n")
        except OSError:
            return None
        if checksum != sha256(body).hexdigest().encode():
            return None
        entry: Entry = json.loads(body)
        if entry["asked"] != [paths, arguments] or not self.is_current(entry):
            return None
        # Its time says when it was last used.
        with suppress(OSError):
            os.utime(self.entry_path(paths))
        return entry["answer"]

    def put(self, paths: list[str], arguments: list[str], inputs: Inputs, answer: object) -> None:
        """An entry that cannot be written costs time on the next run and nothing else."""
        try:
            if self.prefix and (entry := self.entry([paths, arguments], inputs, answer)):
                body = json.dumps(entry, separators=(",", ":")).encode()
                os.makedirs(os.path.dirname(self.prefix), exist_ok=True)
                # A half-written entry fails its checksum.
                with open(self.entry_path(paths), "wb") as file:
                    file.write(sha256(body).hexdigest().encode() + b"\n" + body)
        except OSError as error:
            warn_once(f"Clang's results cannot be kept in {os.path.dirname(self.prefix or '')}: {error.strerror}. Set RECALL_CACHE_DIR to a folder that can be written.")

    def entry_path(self, paths: list[str]) -> str:
        return f"{self.prefix}-{hash_json([os.path.relpath(path, self.headers.root) for path in paths[:2]])[:24]}"

    def entry(self, asked: list[list[str]], inputs: Inputs, answer: object) -> Entry | None:
        outputs = [self.driver_output(arguments) for arguments in inputs.commands]
        inputs.note_tests()
        if not all(outputs):
            flag = next(filter(None, (opaque_flag(arguments[1:]) for arguments in inputs.commands)), None)
            inputs.unknown = f"the flag {flag} may read files that Clang does not report" if flag else "its flags bring in a header map or modules"
        if inputs.unknown:
            warn_once(f"Clang parses some files again on every run, since {inputs.unknown}.")
        if inputs.unknown or not inputs.files:
            return None
        folders, names = searched_folders(inputs, outputs), sorted(inputs.names)
        present = [path for folder in folders for path in files_among(folder, names)]
        # Clang may not have seen a header that came while it was parsing.
        if any(os.stat(path).st_ctime >= inputs.started for path in present):
            return None
        return {
            "answer": answer,
            "asked": asked,
            "commands": list(zip(inputs.commands, map(hash_json, outputs))),
            "files": inputs.files,
            "names": names,
            "folders": folders,
            "present": hash_json(present),
            "missing": {name: self.headers.folders_with(name) for name in inputs.missing},
            "includers": {header: self.includers(header) for header in inputs.included},
        }

    def is_current(self, entry: Entry) -> bool:
        present = [path for folder in entry["folders"] for name in entry["names"] for path in files_named_once(folder, name)]
        return (
            hash_json(present) == entry["present"]
            and all(hash_file_once(path) == digest for path, digest in entry["files"].items())
            and all(hash_json(self.driver_output(arguments)) == digest for arguments, digest in entry["commands"])
            and all(self.headers.folders_with(name) == folders for name, folders in entry["missing"].items())
            and all(self.includers(header) == digest for header, digest in entry["includers"].items())
        )

    def includers(self, header: str) -> str:
        return hash_json([(path, self.units.arguments(path)) for path in self.units.includers(header)])

    def driver_output(self, arguments: list[str]) -> str:
        # A folder that we found changes nothing but the search path, and asking about each would cost a process.
        found = FOUND + self.headers.root
        return driver_output_once(arguments[0], tuple(flag for flag in arguments[1:] if not flag.startswith(found)))


# Files share most of their headers, so each is looked at once in a run.
files_named_once = cache(files_named)
driver_output_once = cache(driver_output)


@cache
def hash_file_once(path: str) -> str | None:
    try:
        with open(path, "rb") as file:
            return sha256(file.read()).hexdigest()
    except OSError:
        return None


@cache
def warn_once(text: str) -> None:
    print(f"vitest-recall: {' '.join(text.split())}", flush=True)


def hash_json(value: object) -> str:
    return sha256(json.dumps(value).encode()).hexdigest()
