"""Show a build's progress: a bar on a terminal, and an occasional line in a log."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from rich import progress as rich

from lexbuild.build.progress import Progress
from lexbuild.cli.output import console, say

_LOG_SECONDS = 30


class _Shown(Progress):
    def __init__(self, display: rich.Progress) -> None:
        self._display = display
        self._task = display.add_task("Starting", total=None)
        self._logged = time.monotonic()

    def say(self, message: str) -> None:
        say(message)

    def stage(self, name: str) -> None:
        self._show(name)

    def read(self, words: int, files: int, of_files: int) -> None:
        self._show(f"Reading file {files + 1:,} of {of_files:,}: {words:,} words so far")

    def _show(self, text: str) -> None:
        self._display.update(self._task, description=text)
        if self._display.disable and time.monotonic() - self._logged > _LOG_SECONDS:
            self._logged = time.monotonic()
            say(text)


@contextmanager
def build_progress() -> Iterator[Progress]:
    stderr = console(stderr=True)
    columns = rich.SpinnerColumn(), rich.TimeElapsedColumn(), rich.TextColumn("{task.description}")
    with rich.Progress(
        *columns, console=stderr, transient=True, disable=not stderr.is_terminal
    ) as display:
        yield _Shown(display)
