"""`unlit explain --algebra`"""

from pathlib import Path

from unlit.cli import sources
from unlit.cli.output import check_writable
from unlit.cli.terminal import say, say_json
from unlit.engine.eliminate import eliminate
from unlit.files import replacing
from unlit.formats import handout, markup
from unlit.model.board import Board
from unlit.model.errors import BadInput

_WRITERS = {".md": markup.as_markdown, ".tex": markup.as_latex}


class Handout:
    """Each board's algebra is printed as it comes, or kept for the one file that holds them all."""

    def __init__(self, file: str | None, as_json: bool, source: str | None) -> None:
        self._path, self._as_json = None if file is None else Path(file), as_json
        self._blocks: list[markup.Block] = []
        if self._path is None:
            return
        if self._path.suffix.lower() not in _WRITERS:
            raise BadInput(f"--output must end in .md or .tex, which {self._path.name} does not")
        if sources.is_same_file(source, self._path):
            raise BadInput("--output would overwrite the board's own file")
        check_writable(self._path)

    def add(self, board: Board, title: str | None) -> bool:
        """Whether the board can be solved."""
        work = eliminate(board)
        is_solvable = work.proof is None
        if self._path:
            self._blocks += handout.blocks(work, title)
        if self._as_json:
            record = {"title": title} if title else {}
            say_json(
                {
                    **record,
                    "solvable": is_solvable,
                    "lights": list(map(str, work.lights)),
                    "buttons": list(map(str, work.buttons)),
                    "matrix": work.matrix,
                    "steps": work.steps,
                    "reduced": work.reduced,
                }
            )
        elif not self._path:
            say(markup.as_text(handout.blocks(work, title)))
        return is_solvable

    def finish(self) -> None:
        if self._path and self._blocks:
            with replacing(self._path) as stream:
                stream.write(_WRITERS[self._path.suffix.lower()](self._blocks).encode())
