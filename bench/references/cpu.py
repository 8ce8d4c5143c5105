"""
Runs a command, and prints as a last line the CPU seconds of it and of all that it starts. Linux only.

A language server is often ended with its parent, and the usual count leaves out what nobody waited for. So this process adopts
such orphans, and waits for them.
"""
import ctypes
import os
import resource
import subprocess
import sys
from contextlib import suppress

SET_CHILD_SUBREAPER = 36


def seconds_of_children() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


# A version manager's shim has had children of its own.
before = seconds_of_children()
ctypes.CDLL(None).prctl(SET_CHILD_SUBREAPER, 1, 0, 0, 0)
status = subprocess.run(sys.argv[1:]).returncode
with suppress(ChildProcessError):
    while True:
        os.wait()
print(f"\n{seconds_of_children() - before}")
sys.exit(status)
