"""Where on a lattice the board ends, and how good a board that is.

The board is the window whose sites earn the most in the survey. Its *merit*, by which lattices are
compared, is high for many large cells that are alike. It is *bounded* if its outer lines plainly
belong to it and the next ones plainly do not; otherwise the user is asked.
"""

from dataclasses import dataclass
from itertools import product
from statistics import fmean, median

from unlit.formats.images.vision.lattice import Lattice, Site, Size, Window
from unlit.formats.images.vision.looks import FAINT
from unlit.formats.images.vision.survey import EMPTY, REACH, SHAPED, UNPROVEN, Appraisal

_Appraisals = dict[Site, Appraisal]

_CONVINCING = 2 * SHAPED  # a site that earns this must not be left outside the board
_BY_CHANCE = 3  # any three blobs lie on some lattice, and any cell can be a model
_STRIPED = 0.4  # what is left of the merit of a window with no pattern in it
_OUT_OF_PICTURE = -1e6


@dataclass(frozen=True)
class Candidate:
    lattice: Lattice
    window: Window
    merit: float
    evenness: float  # how like their models its cells are, up to 1
    is_bounded: bool
    cells: list[Site]  # those of its sites that are not bare
    is_outlined: bool  # whether every cell is


def best_board(
    lattice: Lattice, guess: Window, appraisals: _Appraisals, size: Size | None
) -> Candidate | None:
    window = _richest(appraisals, guess, size)
    if window is None:
        return None
    inside = {site: appraisals[site] for site in window.sites()}
    cells = {site: seen for site, seen in inside.items() if seen.earning not in (EMPTY, UNPROVEN)}
    evenness = fmean(max(cell.likeness, cell.earning) for cell in cells.values())

    earned = sum(seen.earning for seen in inside.values())
    holes = sum(seen.earning == EMPTY for seen in inside.values())
    outlined = fmean(seen.is_outlined for seen in inside.values())
    side = min(lattice.sides(window.sites()[len(inside) // 2]))
    amount = max(earned - _BY_CHANCE, earned / 10) * side
    quality = earned / (len(inside) - holes / 2) * (1 + outlined) / 2
    if outlined < 1 and _is_striped(cells):
        quality *= _STRIPED

    is_bounded = _is_whole(window, appraisals) if size else _is_bounded(window, appraisals)
    is_outlined = all(cell.is_outlined for cell in cells.values())
    return Candidate(lattice, window, amount * quality, evenness, is_bounded, [*cells], is_outlined)


def _richest(appraisals: _Appraisals, guess: Window, size: Size | None) -> Window | None:
    """The window near a guess that earns the most, by a table of running totals."""
    area = guess.widened(REACH)
    totals: dict[tuple[float, float], float] = {}  # of the sites above and left of a corner
    for column, row in area.sites():
        seen = appraisals.get((column, row))
        totals[column + 1, row + 1] = (
            (seen.earning if seen else _OUT_OF_PICTURE)
            + totals.get((column, row + 1), 0)
            + totals.get((column + 1, row), 0)
            - totals.get((column, row), 0)
        )

    def earned(window: Window) -> float:
        first, second, third, fourth = [totals.get(corner, 0) for corner in window.corners()]
        return first - second + third - fourth

    if size:
        windows = area.parts(size)
    else:
        lefts, tops, rights, bottoms = (range(side - REACH, side + REACH + 1) for side in guess)
        across = [(left, right) for left in lefts for right in rights if right - left > 1]
        windows = []
        for top, bottom in product(tops, bottoms):
            if bottom - top > 1 and across:
                strip = {
                    column: totals.get((column, bottom), 0) - totals.get((column, top), 0)
                    for column in (*lefts, *rights)
                }
                gains = [strip[right] - strip[left] for left, right in across]
                left, right = across[gains.index(max(gains))]
                windows.append(Window(left, top, right, bottom))
    best = max(windows, key=earned, default=None)
    return best if best and earned(best) > _CONVINCING else None


def _is_striped(cells: _Appraisals) -> bool:
    """Whether each row, or each column, has one look, as toolbars and bare walls do."""
    models = {site: cell.model for site, cell in cells.items() if cell.likeness > 0}
    for axis in (0, 1):
        lines = {site[axis] for site in models}
        if len({(site[axis], model) for site, model in models.items()}) == len(lines):
            return True
    return False


def _is_whole(window: Window, appraisals: _Appraisals) -> bool:
    """For a size that the user gave, only plain evidence counts against it."""
    is_cut = any(median(_earnings(rim, appraisals)) >= SHAPED for rim in window.rims())
    is_padded = any(max(_earnings(line, appraisals)) <= 0 for line in window.outer_lines())
    return not (is_cut or is_padded)


def _is_bounded(window: Window, appraisals: _Appraisals) -> bool:
    for rim in window.rims():
        earnings = _earnings(rim, appraisals)
        if max(earnings) > _CONVINCING or median(earnings) >= UNPROVEN:
            return False  # it may be more of the board

    has_outlines = fmean(appraisals[site].is_outlined for site in window.sites()) > 1 / 2
    border = []
    for line in window.outer_lines():
        earnings = _earnings(line, appraisals)
        if median(earnings) < EMPTY or max(earnings) <= SHAPED:
            return False  # it is mostly amiss
        cells = [appraisals[site] for site in line.sites()]
        is_marked = any(cell.model.relief > FAINT for cell in cells)
        if has_outlines and is_marked and not any(cell.is_outlined for cell in cells):
            return False  # it may be a caption
        border += cells
    may_be_margin = len({cell.model for cell in border}) == 1
    return any(cell.is_outlined for cell in border) or not may_be_margin


def _earnings(line: Window, appraisals: _Appraisals) -> list[float]:
    return [appraisals[site].earning if site in appraisals else -1 for site in line.sites()]
