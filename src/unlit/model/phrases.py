"""Numbers and users' text, as they appear in a sentence."""

from collections.abc import Sequence

_LONGEST_QUOTE = 48
_MOST_LISTED = 30
_SECONDS_IN = {"years": 31_557_600, "days": 86_400, "hours": 3600, "minutes": 60, "seconds": 1}


def counted(count: int, one: str, many: str | None = None) -> str:
    """
    >>> counted(1, "cell"), counted(1200, "press", "presses")
    ('1 cell', '1,200 presses')
    """
    if count == 1:
        return f"1 {one}"
    return f"{count:,} {many or one + 's'}"


def some_of(names: Sequence[object]) -> str:
    """
    >>> some_of(["A", "B"]), some_of(range(100))[-22:]
    ('A, B', '27, 28, 29 and 70 more')
    """
    listed = printable(", ".join(map(str, names[:_MOST_LISTED])))
    more = len(names) - _MOST_LISTED
    return f"{listed} and {more:,} more" if more > 0 else listed


def roughly(seconds: float) -> str:
    """An estimate of time, to two figures, in the largest unit that it holds about two of.

    >>> [roughly(seconds) for seconds in (0.2, 41.3, 100, 11_000, 1e6)]
    ['a second', 'about 41 seconds', 'about 2 minutes', 'about 3 hours', 'about 12 days']
    >>> roughly(1e10), roughly(float("inf"))
    ('about 320 years', 'over a thousand years')
    """
    if seconds > 1000 * _SECONDS_IN["years"]:
        return "over a thousand years"
    for unit, length in _SECONDS_IN.items():
        count = round(seconds / length)
        if count >= 2:
            return f"about {count if count < 100 else round(count, -1):,} {unit}"
    return "a second"


def quoted(value: object) -> str:
    """Users' text, made short and safe to print in a message."""
    text = repr(value)
    if len(text) <= _LONGEST_QUOTE:
        return text
    closing_quote = text[-1]
    return text[: _LONGEST_QUOTE - 2] + "…" + closing_quote


def printable(text: str) -> str:
    """Users' text with its control characters spelt out, so that it stays text anywhere."""
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() else c.encode("unicode_escape").decode() for c in text)
