"""Whether a line of words is a title, or a row with a slip in it. Its neighbours decide."""

import re
from collections.abc import Iterator
from itertools import groupby

from unlit.formats.text.cells import DARK, DELIMITERS, ROW_LABEL, WORDS, Alphabet, Row
from unlit.formats.text.comments import LEVEL
from unlit.formats.text.tokens import Lookahead, Title, Token
from unlit.model.errors import ParseError

_NUMBERING = re.compile(r"# ?[1-9][0-9]*|[0-9]+-[0-9]+")
_WIDE = 5  # cells; a level's number has fewer digits
_SHORT_TITLE = r"""[^\W\d_] ?[0-9]*(?:[:)]| ?=(?: ?["']{3}\\?| ?[1-9][0-9]?)?)?"""  # `b2:`, `N = 5`
_WITH_ITS_ROW = rf"(?i)\s*+({LEVEL} \w++): ++([01]{{3,}}+|[.#]{{3,}}+)\s*+"  # `Level 2: 00111`


def marked(tokens: Lookahead, alphabet: Alphabet) -> Iterator[Token]:
    above: Token | None = None
    has_titles = False
    for token in tokens:
        underline = "-" * len(above.text.strip()) if isinstance(above, Title) else None
        if isinstance(token, Row) and _may_be_a_title(token, alphabet):
            rows = [row for row in (above, tokens.peek()) if isinstance(row, Row) and row.cells[1:]]
            is_row = any(_is_like(token, row, alphabet) for row in rows)
            if isinstance(above, Row) and not (has_titles or token.gap or above.gap):
                is_row |= len(token.cells) == len(above.cells)
            whole = re.fullmatch(_WITH_ITS_ROW, token.text)
            if whole and all(_may_be_a_title(row, alphabet) for row in rows if row is not above):
                yield Title(token.line, whole[1])
                token = [alphabet.row(token.line, token.text, whole.start(2))]
            elif not is_row or _is_numbered(token, rows, alphabet):
                token = Title(token.line, token.text)
        elif isinstance(token, Row) and token.text.strip() == underline:
            below = tokens.peek()
            cells = below.cells if isinstance(below, Row) else []
            if len(cells) != len(token.cells) or DARK.intersection(cells) - {"-"}:
                continue
            cause = "this may be a dark row or the title's underline; put a blank line beside it"
            token = token._replace(fault=token.error(cause))
        has_titles |= isinstance(token, Title)
        above = token
        yield token


def lost_row(rows: list[Row], beside: Token | None) -> ParseError | None:
    """A title that touches a board may hold its first row or its last, as `Top: 01101` does.

    `Level 101` looks the same, so a square board is believed, and so is a tall, narrow one.
    """
    height, width = len(rows), len(rows[0].cells)
    if not isinstance(beside, Title) or beside.line not in (rows[0].line - 1, rows[-1].line + 1):
        return None
    if height == width or width < min(height, _WIDE):
        return None
    symbols = {cell for row in rows for cell in row.cells}
    parts = re.findall(r"\w++|[^\w\s,;]" if rows[0].gap else ".", beside.text.lower())
    runs = (len(list(run)) for is_cell, run in groupby(parts, symbols.__contains__) if is_cell)
    cause = "this line seems to hold a row; put its words on a line of their own"
    return ParseError(cause, line=beside.line) if width > 2 and width in runs else None


def _is_numbered(words: Row, rows: list[Row], alphabet: Alphabet) -> bool:
    """A title such as `#10`, though much of it is in a row's symbols."""
    if not _NUMBERING.fullmatch(words.text.strip()):
        return False
    is_as_wide = any(len(words.cells) == len(row.cells) for row in rows)
    is_among_digits = alphabet.states > 2 and all("".join(row.cells).isdecimal() for row in rows)
    return not is_as_wide or is_among_digits or alphabet.is_out_of_range(*words.cells)


def _may_be_a_title(row: Row, alphabet: Alphabet) -> bool:
    if _NUMBERING.fullmatch(row.text.strip()):
        return True
    is_labelled = row.gap and len(row.cells) > 2 and re.fullmatch(ROW_LABEL, row.cells[0])
    cells = row.cells[1:] if is_labelled else row.cells
    if alphabet.could_be_a_row(cells):
        return False
    is_short_title = bool(re.fullmatch(_SHORT_TITLE, row.text.strip()))
    return is_short_title or alphabet.has_words(row.gap.join(cells))


def _is_like(words: Row, row: Row, alphabet: Alphabet) -> bool:
    """Whether it is mostly in that row's symbols, or else laid out like it and half legible."""
    if words.gap != row.gap:
        return False
    used = set(filter(alphabet.knows, row.cells))
    if 2 * sum(cell in used for cell in words.cells) > len(words.cells):
        return True
    if len(words.cells) != len(row.cells):
        return False
    if words.gap in DELIMITERS:
        if set(words.cells).isdisjoint(row.cells) and all(map(alphabet.has_words, row.cells)):
            return False  # two lines of prose, each with a comma
        return all(words.cells[1:]) or not alphabet.has_words(words.cells[0])
    if max(map(len, words.cells)) > max(map(len, row.cells)) + 2:
        return False  # no slip is so much longer than a cell
    symbols = sum(alphabet.knows(cell) or _is_misspelt(cell) for cell in words.cells)
    is_own_symbols = len(set("".join(words.cells + row.cells))) <= 2
    return is_own_symbols or 2 * symbols > len(words.cells)


def _is_misspelt(cell: str) -> bool:
    """A near miss at on, off, true or false."""
    is_near = (set(cell) <= set(word) and abs(len(cell) - len(word)) < 2 for word in WORDS)
    return len(cell) > 1 and any(is_near)
