"""Whether a text, as a whole, is a list of boards. If it is not, it is refused once.

The grammar judges each line by its neighbours, so in a form that it does not know it finds
*scraps*: some that fail, and some that pass for boards. Only the whole shows what they are.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from copy import copy
from dataclasses import replace
from itertools import chain, islice
from typing import NamedTuple, TypeAlias

from unlit.formats import doubts, signatures
from unlit.formats.doubts import Part
from unlit.formats.entries import Entry, entry_of
from unlit.formats.options import Options
from unlit.formats.reading import Reading
from unlit.formats.text.cells import Alphabet, Row
from unlit.formats.text.states import reading_of
from unlit.formats.text.tokens import NotABoard, Unlikely
from unlit.model import limits
from unlit.model.errors import BadInput, ParseError
from unlit.model.option_table import parse_size

# It is given the start of a text, the rest of it, and the options.
Parser: TypeAlias = Callable[[str, Iterator[str], Options], Iterator[Part]]

EXAMPLE = "'#.#/.#./#.#'"
_SAMPLE = 100  # entries, by which a longer list is judged
_LARGE = 10_000  # cells; a board of so many is no accident
_LONGEST_WAIT = 2**16  # characters on a pipe, before its first board has ended
_BOARDS_PER_SCRAP = 4  # in a list of boards, at the least
_SPARE_LINES = 3  # of words, beyond a title for each board
_LINE_OF_WORDS = r"(?im)^.*?(?<![^\W\d_])(?!(?:off|true|false)\b)[^\W\d_]{3}"  # not of cells
_RECORD_KEYS = ("board", "code", "lights", "buttons", "puzzle")


class _Fitted(NamedTuple):
    part: Part
    entry: Entry
    is_scrap: bool  # it fails, and does not look like a board with a slip in it

    @property
    def error(self) -> ParseError | None:
        return self.entry.board if isinstance(self.entry.board, ParseError) else None

    @property
    def is_slight(self) -> bool:
        """Whether it is a board such as any text may hold by chance, like `-----` or `[0, 1]`."""
        if self.error or not isinstance(self.part.found, Reading):
            return False
        cells = b"".join(self.part.found.rows)
        is_a_line = len(self.part.rows) in (1, len(cells))
        is_short = len(cells) < (5 if self.part.rows[0].gap else 3)
        is_dull = is_short or len(set(cells)) == 1 or max(cells) > 1
        is_square = 2 < len(self.part.rows) == len(cells) / len(self.part.rows)
        return (is_a_line and is_dull) or not (any(cells) or is_square)


class _StillToCome(Exception):
    """The parser wants more than has arrived."""


def entries(text: Iterator[str], parse: Parser, options: Options, is_pipe: bool) -> Iterator[Entry]:
    """Each board or its error, or else one refusal. A pipe is judged by what has arrived."""
    opening = ""
    for chunk in text:
        opening += chunk
        if is_pipe and "\n" in chunk and _can_start(opening, chunk, parse, options):
            return (each.entry for each in _fitted(parse(opening, text, options), options))
        if len(opening) > limits.DOCUMENT_LENGTH:
            break
    found = _fitted(parse(opening, text, options), options)
    sample = _Sample(found, opening, options)
    if sample.is_list():
        return (each.entry for each in chain(sample.found, found))
    return iter([sample.refusal(parse)])


def _can_start(opening: str, latest: str, parse: Parser, options: Options) -> bool:
    """Someone who types, or a program that waits for each answer, may begin with bad boards."""
    sample = _Sample(_fitted(parse(opening, _nothing_yet(), options), options), opening, options)
    if not sample.found:
        return len(opening) > _LONGEST_WAIT
    last = sample.found[-1]
    return sample.is_list() or (latest != opening and not last.error and not last.is_slight)


def _nothing_yet() -> Iterator[str]:
    yield ""
    raise _StillToCome


def _fitted(parts: Iterator[Part], options: Options) -> Iterator[_Fitted]:
    try:
        if options.height:
            parts = doubts.stacked(parts, options.build().lights)
        elif options.is_flat:
            parts = doubts.doubted(parts)
        for part in parts:
            yield _fit(part, options)
    except BadInput as error:
        yield _fit(Part(None, error), options)


def _fit(part: Part, options: Options) -> _Fitted:
    found = part.found
    entry = found if isinstance(found, Entry) else entry_of(found, options, part.title)
    error = next((doubt for doubt in entry.doubts if isinstance(doubt, Unlikely)), entry.board)
    if not isinstance(error, ParseError):
        return _Fitted(part, entry, False)
    is_scrap = isinstance(found, Entry) and not (entry.pack or entry.table.keys() & _RECORD_KEYS)
    if part.rows and isinstance(found, ParseError):
        if error.option == "states":
            error = doubts.of_numbers(part.rows, options.alphabet) or error
        is_drawn = _is_drawn(part.rows, options.alphabet)
        error = _tried(error, part, options, lambda again: is_drawn and _reads(part, again))
        is_scrap = not is_drawn or len(part.rows) == 1
    entry = replace(entry, board=error, doubts=())
    return _Fitted(part, entry, is_scrap or isinstance(error, NotABoard))


def _is_drawn(rows: Sequence[Row], alphabet: Alphabet) -> bool:
    """Whether these are mostly cells, or two symbols of the user's own, with nothing stuck on."""
    cells = [cell for row in rows for cell in row.cells]
    if len(set(cells)) < 3 < len(cells):
        return True
    odd_rows = (row for row in rows if len(row.cells) != len(rows[len(rows) // 2].cells))
    is_joined = any(not any(map(alphabet.knows, row.cells)) for row in odd_rows)
    return 2 * sum(map(alphabet.knows, cells)) > len(cells) and not is_joined


def _reads(part: Part, options: Options) -> bool:
    if options.height and options.height < len(part.rows):
        return True  # the size cuts these rows into boards
    if options.height and options.height > 1 and part.is_number:
        return True  # the size has it passed over
    if len({bool(row.gap) for row in part.rows}) > 1 and not options.height:
        return False  # a count or a size, which is as wide as the rows by chance
    reading = reading_of(part.rows, options.alphabet, ())
    return not isinstance(entry_of(reading, options).board, ParseError)


def _tried(
    error: ParseError, part: Part, options: Options, helps: Callable[[Options], bool]
) -> ParseError:
    """The same error, but it names an option only if reading again with that helps."""
    if error.option not in ("lit", "states", "size") or error.remedy.startswith("drop"):
        return error
    values = error.choices
    if error.option == "states":
        values = ("10", str(limits.STATES))  # above ten, digits need gaps between them
    elif not values and part.rows:
        values = (part.size,)
    helpful = []
    for value in values:
        with suppress(BadInput):
            helpful += [value] * helps(_with(options, error.option, value))
    if values and not helpful:
        kind = Unlikely if isinstance(error, Unlikely) else ParseError
        return kind(error.cause, line=error.line, column=error.column, within=error.within)
    error = copy(error)
    error.choices = tuple(helpful) if error.choices else ()
    return error


def _with(options: Options, option: str, value: str) -> Options:
    if option == "lit":
        return replace(options, lit=value)
    if option == "size":
        return replace(options, size=parse_size(value))
    rules = options.rules.replace(states=int(value)) if options.rules else None
    return replace(options, rules=rules, states=int(value))


class _Sample:
    """The first entries of a text."""

    def __init__(self, found: Iterator[_Fitted], text: str, options: Options) -> None:
        self.found: list[_Fitted] = []
        with suppress(_StillToCome):
            for each in islice(found, _SAMPLE):
                self.found.append(each)
                if each.part.cells > _LARGE:
                    break
        self._text, self._options = text, options
        self._failed = [each for each in self.found if each.error]
        is_open = options.is_flat and not options.height
        self._doubt = doubts.of_whole([each.part for each in self.found]) if is_open else None
        self._boards = len(self.found) - len(self._failed)
        self._scraps = sum(each.is_scrap for each in self.found)
        slight = sum(each.is_slight for each in self.found) if is_open else 0
        if slight and (self._scraps or slight == self._boards) and self._is_wordy():
            self._boards, self._scraps = self._boards - slight, self._scraps + slight

    def _is_wordy(self) -> bool:
        are_tiny = self.found and all(0 < each.part.cells < 3 for each in self.found)
        spare = 0 if are_tiny else _SPARE_LINES
        return len(re.findall(_LINE_OF_WORDS, self._text)) > len(self.found) + spare

    def is_list(self) -> bool:
        """Whether this is plainly a list of boards, though some of them may have errors."""
        if self.found and all(each.entry.pack for each in self.found):
            return True
        faults = [each.part.found for each in self._failed]
        causes = Counter(fault.cause for fault in faults if isinstance(fault, ParseError))
        has_one_fault_throughout = max(causes.values(), default=0) > max(1, len(self.found) / 2)
        unlikely = sum(isinstance(each.error, Unlikely) for each in self._failed)
        has_enough_boards = self._boards >= max(1, _BOARDS_PER_SCRAP * unlikely)
        if self._doubt or has_one_fault_throughout or not has_enough_boards:
            return False
        most_scraps = max(1, (len(self.found) - self._scraps) // _BOARDS_PER_SCRAP)
        is_few = self._scraps <= most_scraps
        return not self._scraps or (is_few and not signatures.kind_of(self._text))

    def refusal(self, parse: Parser) -> Entry:
        """The first fault, if the text is nearly understood. Otherwise, what it seems to be."""
        faults = sorted(self._failed, key=lambda each: not isinstance(each.error, Unlikely))
        if self._doubt and isinstance(self._doubt.found, Unlikely):
            faults = [_Fitted(self._doubt, Entry(None, self._doubt.found), False)]
        kind = signatures.kind_of(self._text)
        if not faults or not (error := faults[0].error):
            return self._as_foreign(kind, None)
        part, entry, is_scrap = faults[0]
        error = _tried(error, part, self._options, lambda again: self._is_list_with(again, parse))
        if kind and not error.option and (self._scraps or len(faults) > 1):
            return self._as_foreign(kind, error.line)
        is_named = isinstance(part.found, Entry) or error.cause.startswith("this seems")
        is_plain = error.option or (is_named and len(self.found) == 1)
        if self._scraps and not is_plain and self._is_wordy():
            return self._as_foreign(None, error.line)
        error, (cause, _, advice) = copy(error), error.cause.partition("; ")
        if len(faults) > 1:
            cause += f" (the first of {len(faults)}{' or more' * (len(faults) == _SAMPLE)} faults)"
        if not (advice or error.option) and (len(faults) > 1 or (is_scrap and part.rows)):
            advice = f"a board looks like {EXAMPLE}"
        error.cause = f"{cause}; {advice}" if advice else cause
        return Entry(None, error) if len(faults) > 1 else replace(entry, board=error)

    def _as_foreign(self, kind: str | None, line: int | None) -> Entry:
        kind = kind or ("mostly words" if self._is_wordy() else None)
        seems = f"this seems to be {kind}, and " if kind else ""
        cause = f"there is no board here that unlit can read; one looks like {EXAMPLE}"
        if self._boards:
            cause = f"too much of it is not understood; give the boards alone, as in {EXAMPLE}"
        return Entry(None, ParseError(seems + cause, line=line))

    def _is_list_with(self, options: Options, parse: Parser) -> bool:
        rest = _nothing_yet() if len(self._text) > limits.DOCUMENT_LENGTH else iter(())
        again = _Sample(_fitted(parse(self._text, rest, options), options), self._text, options)
        if not again.found:
            return len(self._text) > limits.DOCUMENT_LENGTH
        # A size suits every board or else is no help, whereas a slip may remain under the rest.
        return again.is_list() and not (again._failed and options.size != self._options.size)
