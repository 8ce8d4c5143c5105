"""
Keeps each file's answer with all that decided it, and gives it back only while all of that still holds:

- the arguments, and the command line and search path that Clang's driver makes of them
- the bytes of every file that was read
- which of the names that were asked for exist in which of the folders that may be searched
- where the source has a header that was missing

Where that cannot be known, as for a flag that reads other files, nothing is kept.
"""
from __future__ import annotations

import json
import os
from contextlib import suppress
from functools import cache
from hashlib import sha256
from typing import TypedDict

from headers import Headers
from inputs import Inputs
from search import driver_output, files_named, searched_folders
from units import FOUND


class Entry(TypedDict):
    answer: object
    # Each parse's arguments, with the hash of what the driver says to them.
    commands: list[tuple[list[str], str]]
    files: dict[str, str]
    names: list[str]
    folders: list[str]
    present: str
    missing: dict[str, list[str]]


class Cache:
    def __init__(self, prefix: str, command: str, headers: Headers) -> None:
        self.prefix, self.command, self.headers = prefix, command, headers

    def get(self, path: str, arguments: list[str]) -> object | None:
        try:
            with open(self.entry_path(path), "rb") as file:
                checksum, _, body = file.read().partition(b"\n")
        except OSError:
            return None
        if checksum != sha256(body).hexdigest().encode():
            return None
        entry: Entry = json.loads(body)
        if path not in entry["files"] or entry["commands"][0][0] != arguments or not self.is_current(entry):
            return None
        # Its time says when it was last used.
        with suppress(OSError):
            os.utime(self.entry_path(path))
        return entry["answer"]

    def put(self, path: str, inputs: Inputs, answer: object) -> None:
        """An entry that cannot be written costs time on the next run and nothing else."""
        with suppress(OSError):
            if entry := self.entry(inputs, answer):
                body = json.dumps(entry, separators=(",", ":")).encode()
                os.makedirs(os.path.dirname(self.prefix), exist_ok=True)
                # A half-written entry fails its checksum.
                with open(self.entry_path(path), "wb") as file:
                    file.write(sha256(body).hexdigest().encode() + b"\n" + body)

    def entry_path(self, path: str) -> str:
        return f"{self.prefix}-{hash_json(os.path.relpath(path, self.headers.root))[:24]}"

    def entry(self, inputs: Inputs, answer: object) -> Entry | None:
        outputs = [self.driver_output(arguments) for arguments in inputs.commands]
        if not inputs.known or not inputs.files or not all(outputs):
            return None
        folders, names = searched_folders(inputs, outputs), sorted(inputs.names)
        present = [path for folder in folders for name in names for path in files_named(folder, name)]
        # Clang may not have seen a header that came while it was parsing.
        if any(os.stat(path).st_ctime >= inputs.started for path in present):
            return None
        return {
            "answer": answer,
            "commands": list(zip(inputs.commands, map(hash_json, outputs))),
            "files": inputs.files,
            "names": names,
            "folders": folders,
            "present": hash_json(present),
            "missing": {name: self.headers.folders_with(name) for name in inputs.missing},
        }

    def is_current(self, entry: Entry) -> bool:
        present = [path for folder in entry["folders"] for name in entry["names"] for path in files_named_once(folder, name)]
        return (
            hash_json(present) == entry["present"]
            and all(hash_file_once(path) == digest for path, digest in entry["files"].items())
            and all(hash_json(self.driver_output(arguments)) == digest for arguments, digest in entry["commands"])
            and all(self.headers.folders_with(name) == folders for name, folders in entry["missing"].items())
        )

    def driver_output(self, arguments: list[str]) -> str:
        # A folder that we found changes nothing but the search path, and asking about each would cost a process.
        found = FOUND + self.headers.root
        return driver_output_once(self.command, tuple(flag for flag in arguments[1:] if not flag.startswith(found)))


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


def hash_json(value: object) -> str:
    return sha256(json.dumps(value).encode()).hexdigest()
