"""The chase table, as text."""

from collections.abc import Iterator

from unlit.cli.terminal import BOLD, PRESS, paint
from unlit.engine.chase import ChaseTable
from unlit.model.cells import Cells


def names(row: str, number: int) -> list[str]:
    """The cells that a row of the table marks, in the row with this number."""
    cells = Cells(number, len(row))
    return [str(cells[-len(row) + at]) for at, mark in enumerate(row) if mark == "1"]


def drawn(row: str) -> str:
    return row.replace("0", ".").replace("1", "#")


def table_text(table: ChaseTable, rows: int, current: str | None = None) -> Iterator[str]:
    """With `current`, the lines that apply to that bottom row are picked out."""

    def line(text: str, is_current: bool) -> str:
        return paint(f"> {text}", PRESS) if is_current else f"  {text}"

    if table.listing and table.is_narrow:
        yield paint("Chase table (bottom row, and what to press in the top row)", BOLD)
        for bottom, top in table.listing.items():
            yield line(
                f"{drawn(bottom)}  {' '.join(names(top, 1)) or 'nothing'}", bottom == current
            )
        if current is not None or len(table.rules) == len(bottom) or not table.rules:
            return
    yield paint("One rule a column (use each that applies; a cell named twice cancels)", BOLD)
    for column, (_, top) in table.rules.items():
        text = (
            f"if {Cells(rows, len(top))[column - len(top)]} is lit, press {' '.join(names(top, 1))}"
        )
        yield line(text, current is not None and current[column] == "1")
