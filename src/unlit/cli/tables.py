"""The chase table, as text."""

from collections.abc import Iterator

from unlit.cli.terminal import BOLD, PRESS, paint
from unlit.engine.chase import ChaseTable, marked
from unlit.model.cells import column_name


def drawn(row: str) -> str:
    return row.replace("0", ".").replace("1", "#")


def table_text(table: ChaseTable, rows: int, current: str | None = None) -> Iterator[str]:
    """With `current`, the lines that apply to that bottom row are picked out."""

    def line(text: str, is_current: bool) -> str:
        return paint(f"> {text}", PRESS) if is_current else f"  {text}"

    if table.listing and table.is_narrow:
        yield paint("Chase table (bottom row, and what to press in the top row)", BOLD)
        for bottom, top in table.listing.items():
            yield line(f"{drawn(bottom)}  {' '.join(marked(top)) or 'nothing'}", bottom == current)
        if current is not None or len(table.rules) == len(bottom) or not table.rules:
            return
    yield paint("One rule a column (use each that applies; a cell named twice cancels)", BOLD)
    for column, (_, top) in table.rules.items():
        text = f"if {column_name(column)}{rows} is lit, press {' '.join(marked(top))}"
        yield line(text, current is not None and current[column] == "1")
