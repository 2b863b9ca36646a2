"""Text for a terminal: results, notes, a search's progress, and colour where it is wanted."""

import math
import os
import sys
import textwrap
from typing import Any, TypeAlias

import click

from unlit.engine.solve import Progress
from unlit.engine.watch import COMPILING
from unlit.model.errors import BadInput
from unlit.model.phrases import printable, quoted, roughly

Style: TypeAlias = dict[str, Any]  # the keywords of `click.style`

LIT: Style = {"fg": "yellow", "bold": True}
PRESS: Style = {"fg": "cyan", "bold": True}
PROOF: Style = {"fg": "magenta", "bold": True}
DIM: Style = {"dim": True}
BOLD: Style = {"bold": True}

_PROSE_WIDTH = 88

_QUIET_SECONDS = 0.7


def say(*lines: str) -> None:
    print(*lines, sep="\n", flush=True)


def say_json(record: object) -> None:
    import json

    say(json.dumps(record))


def complain(message: str) -> None:
    print(f"unlit: {printable(message)}", file=sys.stderr)


def worded(error: BadInput) -> str:
    """An error, with its advice in terms of options."""
    return error.message(_directions)


def _directions(option: str, choices: tuple[str, ...]) -> str:
    flag = "--" + option.replace("_", "-")
    if choices:
        return "with " + " or ".join(f"{flag} {quoted(choice)}" for choice in choices)
    return f"with {flag}"


def paint(text: str, style: Style) -> str:
    is_wanted = not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    return click.style(text, **style) if is_wanted and sys.stdout.isatty() else text


def wrapped(text: str) -> str:
    return textwrap.fill(
        printable(text), _PROSE_WIDTH, break_long_words=False, break_on_hyphens=False
    )


class Display:
    """A long search's progress, on standard error.

    A terminal gets a live line. Anything else is told only why the first search is slow.
    """

    def __init__(self) -> None:
        self._line: Any = None
        self._is_told = False

    def show(self, progress: Progress) -> None:
        if not sys.stderr.isatty():
            if progress.stage == COMPILING and not self._is_told:
                complain(COMPILING)
                self._is_told = True
        elif progress.elapsed >= _QUIET_SECONDS:
            if self._line is None:
                from rich.console import Console

                self._line = Console(stderr=True, highlight=False).status("")
                self._line.start()
            self._line.update(_sentence(progress))

    def __enter__(self) -> "Display":
        return self

    def __exit__(self, *_: object) -> None:
        if self._line:
            self._line.stop()
            self._line = None


def _sentence(progress: Progress) -> str:
    best, left = progress.best, progress.remaining
    clock = f"{progress.elapsed:.0f} s so far" if math.isinf(left) else f"{math.ceil(left)} s left"
    if best is None:
        return f"{progress.stage}: {clock}"
    standing = f"{progress.stage}: best {best.count:,}, at least {best.lower_bound:,}, {clock}"
    if progress.estimate is None:
        return standing
    return f"{standing}; {progress.share:.0%} proven, the rest in {roughly(progress.estimate)}"
