"""Contest input puts numbers above its boards: how many there are, or how large each is."""

import re
from collections.abc import Callable, Iterator

from unlit.formats.text.cells import NUMBER, Alphabet, Row
from unlit.formats.text.tokens import Count, Json, Lookahead, Mark, Title, Token
from unlit.model.errors import ParseError

_NUMBERS = re.compile(r"\s*+(0|[1-9][0-9]{0,4})(?:[ \t]++(0|[1-9][0-9]{0,4}))?\s*+")


def marked(tokens: Lookahead, alphabet: Alphabet) -> Iterator[Token]:
    """A line of one number or two is a count if it cannot be a row."""
    above: Token | None = None
    said: list[int] = []  # by the last count
    height = 0  # the rows since then
    for token in tokens:
        numbers = _numbers(token)
        if numbers and isinstance(token, Row) and not _could_join(token, above, alphabet):
            is_apart = not isinstance(above, Row) or token.line > above.line + 1
            is_due = height in said or said == [numbers[0] - 1]
            below = tokens.peek(past_marks=True) if is_apart or is_due else Mark.BLANK
            if below is None:
                is_count = is_due and not any(numbers)  # a zero ends the input
            elif isinstance(below, Title | Json):
                is_count = above is None and len(token.text.strip()) <= 2
            else:
                is_count = all(numbers) and _heads(token, numbers, below, alphabet)
            if is_count:
                token, said, height = Count(token.line, numbers, token.text), numbers, 0
        height += isinstance(token, Row)
        above = above if isinstance(token, Mark) else token
        yield token


def _numbers(token: Token) -> list[int]:
    found = isinstance(token, Row) and all(token.cells) and _NUMBERS.fullmatch(token.text)
    return [int(number) for number in found.groups() if number] if found else []


def _could_join(row: Row, above: Token | None, alphabet: Alphabet) -> bool:
    is_as_wide = isinstance(above, Row) and len(row.cells) == len(above.cells)
    return is_as_wide and not alphabet.is_out_of_range(*row.cells)


def _heads(row: Row, numbers: list[int], token: Token, alphabet: Alphabet) -> bool:
    """Whether a line of numbers cannot be a row of the board that starts with `token`."""
    below = token[0] if isinstance(token, list) and token else token
    if not isinstance(below, Row):
        return False
    width, is_out_of_range = sum(map(bool, below.cells)), alphabet.is_out_of_range(*row.cells)
    is_in_digits = alphabet.states > 2 or any(map(NUMBER.fullmatch, below.cells))
    if len(numbers) == 2:
        is_size = width in numbers and not alphabet.is_out_of_range(*below.cells)
        return is_out_of_range and (is_size or not is_in_digits)
    if len(row.cells) == len(below.cells):
        is_above_a_count = width == 1 and alphabet.is_out_of_range(*below.cells)
        return is_above_a_count or (is_out_of_range and not is_in_digits)
    is_unlike = not is_in_digits or bool(below.gap) or below.line > row.line + 1
    return is_out_of_range or numbers[0] == width or numbers[0] < (100 if is_unlike else 10)


def split(
    rows: list[Row], count: Count, height: int | None, is_alone: Callable[[], bool]
) -> list[list[Row]]:
    """The boards under a count. `height` is that of one, if the user gave it."""
    first, width = count.numbers[0], len(rows[0].cells)
    if len(count.numbers) == 2:
        if width in count.numbers and sorted(count.numbers) != sorted([len(rows), width]):
            cause = f"this size does not fit the {len(rows)}x{width} board below it"
            raise ParseError(cause, line=count.line)
    elif height and len(rows) == height * first:
        return [rows[top : top + height] for top in range(0, len(rows), height)]
    elif not height and 1 < first < len(rows) and not len(rows) % first and is_alone():
        cause, remedy = f"this could be one board or {first}", "give the size of one"
        sizes = (f"{len(rows) // first}x{width}", f"{len(rows)}x{width}")
        raise ParseError(cause, line=count.line, option="size", remedy=remedy, choices=sizes)
    return [rows]
