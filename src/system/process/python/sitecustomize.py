"""Keeps `python -m`, `python -c` and `python -` from importing the corpus in whose copy they run.

Python puts the working directory first on sys.path only after this module has run. So a finder waits for the
first import after that, and puts the user's project in its place. A script's own folder is left alone.
"""

import os
import sys


class ProjectInPlaceOfCorpus:
    def __init__(self, working_directory: str) -> None:
        self.spellings = ("", working_directory)
        self.done = False

    def find_spec(self, *_: object) -> None:
        if not self.done and sys.path and sys.path[0] in self.spellings:
            self.done = True
            sys.path[0] = os.environ["RECALL_PROJECT_ROOT"]


def guard() -> None:
    copy = os.environ.get("RECALL_CORPUS_COPY")
    runs_no_script = sys.argv[0] in ("-m", "-c", "-", "")
    if copy and runs_no_script and (os.getcwd() + os.sep).startswith(copy + os.sep):
        sys.meta_path.insert(0, ProjectInPlaceOfCorpus(os.getcwd()))


def run_hidden_sitecustomize() -> None:
    """Runs the module of this name that the user's Python has, if any."""
    here = os.path.dirname(__file__)
    sys.path[:] = [folder for folder in sys.path if folder != here]
    this = sys.modules.pop(__name__)
    try:
        __import__(__name__)
    except ModuleNotFoundError as error:
        if error.name != __name__:
            raise
    finally:
        sys.modules.setdefault(__name__, this)


guard()
run_hidden_sitecustomize()
