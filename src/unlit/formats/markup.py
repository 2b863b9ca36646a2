"""A short document as plain text, Markdown, LaTeX or HTML. All its words are escaped here."""

import re
import textwrap
import unicodedata
from collections.abc import Callable, Collection, Iterable, Iterator
from html import escape
from typing import NamedTuple, TypeAlias

from unlit.model.phrases import printable


class Heading(NamedTuple):
    text: str
    level: int


class Items(NamedTuple):
    lines: list[str]
    start: int = 1  # the number of the first


class Table(NamedTuple):
    rows: list[list[str]]  # the first row and the first column are labels
    is_augmented: bool = False  # whether a bar stands before the last column
    marked: Collection[tuple[int, int]] = ()  # rows and columns, counting the labels


class Folded(NamedTuple):
    """Blocks that stay out of sight until they are asked for, where the medium allows it."""

    summary: str
    blocks: "list[Block]"


Block: TypeAlias = str | Heading | Items | Table | Folded  # a string is a paragraph

_TEXT_WIDTH = 88
_MARKDOWN_SPECIAL = re.compile(r"[\\`*_\[\]<>#|~$&]")

# Only what every installation of LaTeX has, so that the file compiles anywhere.
_LATEX_START = r"""\documentclass{article}
\usepackage[margin=2cm]{geometry}
\usepackage{graphicx}
\setlength{\parindent}{0pt}
\setlength{\parskip}{1ex}
\setlength{\tabcolsep}{4pt}
\raggedright
% A table that is wider than the page is shrunk to fit.
\newcommand{\fitted}[1]{\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{#1}}
\begin{document}"""
_LATEX_CHARACTERS = {
    **{special: "\\" + special for special in "#$%&_{}"},
    **{letter: rf"{{\{name}}}" for letter, name in zip("øØłŁ", "oOlL", strict=True)},
    "ß": r"{\ss}",
    "æ": r"{\ae}",
    "œ": r"{\oe}",
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    '"': r'\texttt{"}',
    "`": r"\texttt{\symbol{18}}",
    "[": "{[}",
    "]": "{]}",
    "×": r"$\times$",
    "·": r"$\cdot$",
    "←": r"$\leftarrow$",
    "↑": r"$\uparrow$",
    "→": r"$\rightarrow$",
    "↓": r"$\downarrow$",
}
_LATEX_ACCENTS = dict(
    zip("\u0300\u0301\u0302\u0303\u0307\u0308\u030a\u030c\u0327", "`'^~.\"rvc", strict=True)
)


def as_text(blocks: Iterable[Block]) -> str:
    return "\n\n".join(map(_text, _unfolded(blocks)))


def as_markdown(blocks: Iterable[Block]) -> str:
    return "\n\n".join(map(_markdown, _unfolded(blocks))) + "\n"


def as_latex(blocks: Iterable[Block]) -> str:
    return "\n\n".join([_LATEX_START, *map(_latex, _unfolded(blocks)), "\\end{document}\n"])


def as_html(blocks: Iterable[Block]) -> str:
    return "\n".join(map(_html, blocks))


def _unfolded(blocks: Iterable[Block]) -> Iterator[str | Heading | Items | Table]:
    for block in blocks:
        yield from _unfolded(block.blocks) if isinstance(block, Folded) else [block]


def _text(block: str | Heading | Items | Table) -> str:
    def filled(text: str, first: str = "") -> str:
        return textwrap.fill(
            printable(text),
            _TEXT_WIDTH,
            initial_indent=first,
            subsequent_indent=" " * len(first),
            break_long_words=False,
            break_on_hyphens=False,
        )

    match block:
        case Heading(text, level):
            return f"{printable(text)}\n{'=-.'[level - 1] * len(text)}"
        case Items(lines, start):
            return "\n".join(filled(line, f"{n:3}. ") for n, line in enumerate(lines, start))
        case Table(rows, is_augmented):
            widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
            padded = [list(map(str.rjust, row, widths)) for row in rows]
            if is_augmented:
                padded = [[*row[:-1], "|", row[-1]] for row in padded]
            return "\n".join(" ".join(row).rstrip() for row in padded)
    return filled(block)


def _markdown(block: str | Heading | Items | Table) -> str:
    def escaped(text: str) -> str:
        return _MARKDOWN_SPECIAL.sub(r"\\\g<0>", printable(text))

    match block:
        case Heading(text, level):
            return f"{'#' * level} {escaped(text)}"
        case Items(lines, start):
            return "\n".join(f"{n}. {escaped(line)}" for n, line in enumerate(lines, start))
        case Table():
            head, *body = _cells(block, escaped, "**{}**")
            return "\n".join(f"| {' | '.join(row)} |" for row in [head, [":-:"] * len(head), *body])
    return escaped(block)


def _latex(block: str | Heading | Items | Table) -> str:
    match block:
        case Heading(text, level):
            return rf"\{'sub' * (level - 1)}section*{{{_latex_escaped(text)}}}"
        case Items(lines, start):
            opening = r"\begin{enumerate}\setlength{\itemsep}{0pt}\setlength{\parskip}{0pt}"
            items = [rf"\item {_latex_escaped(line)}" for line in lines]
            counter = rf"\setcounter{{enumi}}{{{start - 1}}}"
            return "\n".join([opening, counter, *items, r"\end{enumerate}"])
        case Table():
            cells = _cells(block, _latex_escaped, r"\textbf{{\underline{{{}}}}}")
            head, *body = (" & ".join(row) + r" \\" for row in cells)
            columns = "r|" + "c" * (len(cells[0]) - 2) + ("|c" if block.is_augmented else "c")
            opening = rf"\fitted{{\begin{{tabular}}{{{columns}}}"
            return "\n".join([opening, head, r"\hline", *body, r"\end{tabular}}"])
    return _latex_escaped(block)


def _latex_escaped(text: str) -> str:
    """A character that LaTeX's own fonts lack is written as its code point."""

    def escaped(character: str) -> str:
        if character.isascii() or character in _LATEX_CHARACTERS:
            return _LATEX_CHARACTERS.get(character, character)
        parts = unicodedata.normalize("NFD", character)
        letter, accent = parts[0], parts[1:]
        if letter.isascii() and letter.isalpha() and accent in _LATEX_ACCENTS:
            return rf"\{_LATEX_ACCENTS[accent]}{{{letter}}}"
        return rf"\allowbreak(U+{ord(character):04X})"

    composed = unicodedata.normalize("NFC", printable(text))
    return re.sub("-(?=-)", "-{}", "".join(map(escaped, composed)))


def _html(block: Block) -> str:
    def escaped(text: str) -> str:
        """A notebook takes what stands between two dollar signs for mathematics."""
        return escape(printable(text)).replace("$", "<span>$</span>")

    match block:
        case Heading(text, level):
            return f"<h{level + 2}>{escaped(text)}</h{level + 2}>"
        case Items(lines, start):
            items = "".join(f"<li>{escaped(line)}</li>" for line in lines)
            return f'<ol start="{start}">{items}</ol>'
        case Folded(summary, blocks):
            return f"<details><summary>{escaped(summary)}</summary>\n{as_html(blocks)}\n</details>"
        case Table():
            head, *body = _cells(block, escaped, "<mark>{}</mark>")
            last = '<td style="border-left: 1px solid">' if block.is_augmented else "<td>"
            rows = ["".join(f"<th>{label}</th>" for label in head)]
            for label, *cells, final in body:
                middle = "".join(f"<td>{cell}</td>" for cell in cells)
                rows.append(f"<th>{label}</th>{middle}{last}{final}</td>")
            return "<table>" + "".join(f"<tr>{row}</tr>" for row in rows) + "</table>"
    return f"<p>{escaped(block)}</p>"


def _cells(table: Table, escaped: Callable[[str], str], marking: str) -> list[list[str]]:
    cells = [list(map(escaped, row)) for row in table.rows]
    for row, column in table.marked:
        cells[row][column] = marking.format(cells[row][column])
    return cells
