"""What each line is, judged by itself. `titles` and `counts` then judge rows by their neighbours.

line = JSON | matrix | comment | blank | end | title | code | [title] one-line board | row
"""

import re
from collections.abc import Iterator
from itertools import islice

from unlit.formats import advent, code, flip
from unlit.formats.text import comments, lookalikes, matrices
from unlit.formats.text.cells import NO_VALUE, Alphabet, Row
from unlit.formats.text.decoding import Line
from unlit.formats.text.tokens import Json, Mark, Title, Token
from unlit.model import limits
from unlit.model.board import Board
from unlit.model.errors import BadInput, ParseError

FENCE = r"\s*+(?:```|~~~)\s*+(?:[a-zA-Z][\w+-]*+)?\s*+"
TABLE_RULE = r"\s*+\|?(?:\s*+:?-++:?\s*+\|?)++\s*+"
_PLAIN_ROW = re.compile(r" *+(?![01]++\.)(?:[#._01][#._01, ]*+|[x*.][x*._, ]*+)")
_BLANK = re.compile(r"[^\S\t]*+|\s*+sep=.?\s*+", re.I)  # Excel may write `sep=;`
_END = r'(?i:\s*+(?:end[,;\s]*+|={3,}+|%++(?: [0-9]++|-{8,}+)?|</\w++>|\[/\w++\]|\w ?= ?""")\s*+)'
_LIST_MARK = r"[0-9]++(?:[.)]| -)?|[-*]"
_BOX_EDGE = r"\s*+\+[-+=]+\+\s*+"
_BOXED_CELLS = r" *+(?:[\[(](?:.|(?i:on|off))[\])] *+){2,}+"  # a row, as in `[x][ ][x]`
_EMPHASIS = r"^ ++(`|\*\*)(.+)\1 *$"  # Markdown's, round a cell
_SIZE_OR_KEY = r"(?i)[#\s]*+(?:[2-9]|[1-9][0-9]) ?[x×] ?[0-9]+:?|[0-9]+[:)]|[\w -]++: \|-?"
_ADDRESS = r"^https?://\S*?[#=](?=u[0-9]|[0-9]+x)"  # of a page, before a code
_BEFORE_ROW = r"""(?ix)\s*+ (?: (?:row\ ?)?[0-9]++(?:[:)]|\.(?!.*[0-9]\.))\s++(?=\S)  # its number
    | \w++\ ?=\ ?["']{3}(?=[^\s\\]) )  # the start of a Python string"""
_TITLE_BEFORE_BOARD = r"""(?ix)\s*+([^/|]{1,200}?) (?: :\s++ | \s*+[,;\t=]\s*+ | \s++ )
    (?= u[0-9]-[0-9a-z]{12,}\s*$ | [0-9]+x[0-9]+:[0-9a-f]+,[0-9a-f]+\s*$  # a code; a Flip ID
      | (?:[^\s/|,;:]{3,}+[/|])++ [^\s/|]*+\s*$                           # rows without gaps
      | (?<=:\s) (?: [^/|:]++[/|] | (?:[01]{9,}+|[.\#]{9,}+)\s*$ ) )      # after a colon, any rows
    """
_MOST_STRANGE_LETTERS = 3  # two symbols of the user's own, and a slip
_CODED = {code.CODE: code.decode, flip.GAME_ID: flip.decode, advent.MACHINE: advent.decode}


def tokens(lines: Iterator[Line], alphabet: Alphabet) -> Iterator[Token]:
    lines = comments.without_blocks(lines)
    is_under_heading = False
    for number, line in lines:
        if _PLAIN_ROW.fullmatch(line):  # as most lines are, so this is only for speed
            is_under_heading = False
            yield alphabet.row(number, line)
            continue
        text = comments.without_comment(line, alphabet)
        opening = re.match(matrices.OPENING, text)
        if opening and _is_matrix(text[opening.end() :], alphabet):
            first = (number, " " * opening.end() + text[opening.end() :])
            rest = ((n, comments.without_comment(below, alphabet)) for n, below in lines)
            taken = matrices.until_closed(first, rest)
            found = _matrix(taken, alphabet, has_name=bool(opening[0].strip()))
        elif is_under_heading and "|" in text and re.fullmatch(TABLE_RULE, text):
            found = iter([_table_row(number, text)])
        elif line.strip() and not text.strip():
            is_heading = re.match(comments.HEADING, line)
            found = iter([Title(number, line) if is_heading else Mark.COMMENT])
        else:
            found = _line(number, text, alphabet)
        try:
            for token in found:
                is_boxed = isinstance(token, Row) and not token.gap and len(token.cells) > 1
                is_under_heading = "|" in text and isinstance(token, Row | Title) and not is_boxed
                yield token
        except BadInput as error:
            yield ParseError.of(error, number)


def _is_matrix(text: str, alphabet: Alphabet) -> bool:
    """A bracket may also open a title, as in `[Level 1]`, or a machine."""
    first = re.match(r"[\[(]\s*+([^\W\d_]+)", text)
    is_title = first is not None and alphabet.has_words(first[1])
    return not is_title and not re.fullmatch(advent.MACHINE, text.strip())


def _matrix(lines: list[Line], alphabet: Alphabet, has_name: bool) -> Iterator[Token]:
    text = "\n".join(text for _, text in lines)
    if re.search(lookalikes.OBJECT, text):
        yield Json(lines[0][0], text.rstrip().removesuffix(";"))
        return
    if fault := lookalikes.fault_of(lines[0][0], text):
        raise fault
    if re.fullmatch(_BOXED_CELLS, text):
        yield alphabet.row(lines[0][0], re.sub(r"[\[\]()]", " ", text.replace("[ ]", "[.]")))
        return
    boards = matrices.read(lines, alphabet)
    if sum(map(text.count, "[{(")) == len(boards[0]) == 1 and not has_name:
        yield boards[0][0]  # as in `[1, 0, 1],` with more such rows below
    else:
        yield from boards


def _line(number: int, text: str, alphabet: Alphabet) -> Iterator[Token]:
    if _BLANK.fullmatch(text):
        yield Mark.BLANK
    elif re.fullmatch(f"{FENCE}|{_END}", text) and not ("%" in text and alphabet.knows("%")):
        yield Mark.END
    elif re.fullmatch(_SIZE_OR_KEY, text.strip()):
        yield Title(number, text)
    elif board := _decoded(text):
        yield board
    elif fault := lookalikes.fault_of(number, text):
        yield Row(number, text, ["?"], fault=fault)
    elif not re.fullmatch(_BOX_EDGE, text):
        titled = re.match(_TITLE_BEFORE_BOARD, text)
        is_listed = titled and re.fullmatch(_LIST_MARK, titled[1])
        if titled and (is_listed or not alphabet.could_be_a_row(titled[0].lower().split())):
            rest = _decoded(text[titled.end() :]) or _rows(number, text, titled.end(), alphabet)
            yield from [Title(number, titled[1]), rest] if rest else [Title(number, text)]
        else:
            yield _cells(number, text, alphabet)


def _decoded(text: str) -> Board | None:
    bare = re.sub(_ADDRESS, "", text.strip().strip("`"))
    return next((decode(bare) for form, decode in _CODED.items() if re.fullmatch(form, bare)), None)


def _cells(number: int, text: str, alphabet: Alphabet) -> Token:
    if boxed := re.fullmatch(r"\s*+\|([^|/]+)\|\s*+", text):
        return alphabet.row(number, text, *boxed.span(1))
    if "|" in text and _is_table_row(row := _table_row(number, text), alphabet):
        return row
    if re.search(f"[{_row_ends(text)}]", text) and not re.search(NO_VALUE, text):
        return _rows(number, text, 0, alphabet) or Title(number, text)
    label = re.match(_BEFORE_ROW, text)
    start = label.end() if label and not alphabet.has_words(text[label.end() :]) else 0
    return alphabet.row(number, text, start)


def _rows(number: int, text: str, start: int, alphabet: Alphabet) -> list[Row] | None:
    """A board on one line, or None if these are words."""
    parts = re.compile(f"[^{_row_ends(text)}]+").finditer(text, start)
    spans = islice((part.span() for part in parts if part[0].strip()), limits.SIDE + 1)
    rows = [alphabet.row(number, text, *span) for span in spans]
    limits.check(len(rows), limits.SIDE, "rows")
    strange = {cell for row in rows for cell in set(row.cells) if not alphabet.knows(cell)}
    is_words = sum(map(str.isalpha, "".join(strange))) > _MOST_STRANGE_LETTERS
    return None if is_words else rows


def _row_ends(text: str) -> str:
    """A semicolon ends a row only where something else separates the cells, as in `0 1; 1 0`."""
    parts = [part.strip() for part in text.split(";", 2)[:2]]
    has_gaps = len(parts) == 2 and all(re.search("[ ,]", part) for part in parts)
    return "/|;" if has_gaps else "/|"


def _table_row(number: int, text: str) -> Row:
    cells = text.strip().lower().removeprefix("|").removesuffix("|").split("|")
    return Row(number, text, [re.sub(_EMPHASIS, r"\2", cell).strip() for cell in cells], "|")


def _is_table_row(row: Row, alphabet: Alphabet) -> bool:
    """Otherwise its bars end rows."""
    has_cells = any(not cell or alphabet.is_one_cell(cell) for cell in row.cells)
    has_labels = not alphabet.could_be_a_row(re.findall(r"[^\W\d_]", "".join(row.cells)))
    return (has_cells and len(row.cells) > 1) or (has_labels and row.text.lstrip().startswith("|"))
