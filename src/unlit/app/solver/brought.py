"""A text or a file that the user brought to the page, with their answers to questions about it."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NotRequired, TypedDict

from unlit.app.calls import file_of_boards
from unlit.app.forms import Form
from unlit.formats.entries import Entry
from unlit.formats.options import Options
from unlit.formats.reader import read_text


class PictureRead(TypedDict):
    states: NotRequired[int]


class Source(TypedDict, total=False):
    text: str
    data: str  # a file in base 64, where there is no text
    fileName: str
    index: int  # which of its boards is shown
    lit: str
    takesSize: bool  # it is to be cut or folded to the size that was chosen
    listsLights: bool  # its rows list the lights of the wiring that was chosen
    changes: Form  # to rules that came from it
    picture: PictureRead  # where it is the rows that were read from a picture


def entries(brought: Source, options: Options) -> Iterator[Entry]:
    """At least one. The options serve only where the text gives no rules of its own."""
    source = brought["text"] if "text" in brought else file_of_boards(brought.get("data", ""))
    lit = brought.get("lit") if options.alphabet.states == 2 else None
    defaults = replace(options, lit=lit, are_defaults=True)
    return read_text(source, defaults, brought.get("fileName", ""))
