"""What is seen in a picture: where the grid is, and the look of each cell.

1. `regions` cuts the picture into shapes.
2. `linking` guesses lattices from shapes that repeat, and `frames` from outlines.
3. `survey` judges how alike the cells of each guess are, and `extent` where the board ends.
4. `marks` and `runs` look for reasons to doubt the best one.
5. `holes` and `groups` sort its cells by their `looks`.

Corners and a size, where the user gives them, take the place of the first four steps.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from math import dist

from unlit.formats.images.vision import marks, runs
from unlit.formats.images.vision.extent import Candidate, best_board
from unlit.formats.images.vision.frames import count_cells, framed_lattices
from unlit.formats.images.vision.given import MOST_LINES, MOST_STATES
from unlit.formats.images.vision.groups import clearest_groups, more_groups
from unlit.formats.images.vision.holes import Backdrop
from unlit.formats.images.vision.lattice import Lattice, Site, Size, Window
from unlit.formats.images.vision.linking import linked_lattices
from unlit.formats.images.vision.looks import (
    Colour,
    Vector,
    brightness,
    colour_of,
    difference,
    look_of,
    patch_at,
    typical,
)
from unlit.formats.images.vision.pixels import Pixels, Point
from unlit.formats.images.vision.regions import Blob, blobs_of, bold_regions, fine_regions
from unlit.formats.images.vision.survey import Survey
from unlit.model.cells import column_name

# The figures here were chosen on drawn boards and real ones.
_LEAST_EVENNESS, _SURE_EVENNESS = 0.25, 0.5
_SAME_GUESS = 0.1  # of a cell, at every corner
_SMALLEST = 5  # pixels across a cell
_RIVAL = 0.7  # of the best merit
_MAIN_SHARE = 0.5  # of the picture's shorter side, for a grid to be what the picture is of
_BOLD_SHARE = 1 / 24  # of the same, for a shape to be seen at a glance
_FEWEST_SURE = 9  # cells; fewer line up by chance
_DOUBTFUL = 0.5  # a third of the way from one look to another
REAL_DOUBT = 0.7  # a cell in more doubt than this is not taken on trust
_GLOWING = 160  # the strongest of red, green and blue, for a lone look to be taken as lit


@dataclass(frozen=True)
class Placement:
    corners: tuple[Point, ...]  # the grid's outer corners, clockwise from the top left
    rows: int
    columns: int
    doubt: str | None = None  # why the user should check it

    @property
    def lattice(self) -> Lattice:
        return Lattice.spanning(self.corners, self.rows, self.columns)

    @property
    def window(self) -> Window:
        return Window(0, 0, self.columns, self.rows)


@dataclass(frozen=True)
class Sight:
    patches: list[Vector]  # of each look that was seen, from the darkest
    scatter: float  # how far most cells are from their look's patch
    cells: list[int | None]  # row by row, an index into `patches`, or None for a hole
    doubts: dict[str, float]  # of the doubtful cells, by name, up to 1 for a toss-up
    more_looks: int | None  # how many there seem to be, if that is more than the states

    @property
    def colours(self) -> list[Colour]:
        return [colour_of(patch) for patch in self.patches]

    @property
    def unclear(self) -> list[str]:
        """The cells that are in real doubt."""
        return [name for name, doubt in self.doubts.items() if doubt > REAL_DOUBT]

    def order(self, states: int) -> list[int | None]:
        """The look of each state, brighter as they rise, with None for those that are not seen."""
        unseen = [None] * (states - len(self.colours))
        if len(self.colours) == 1 and max(self.colours[0]) > _GLOWING:
            return [*unseen, 0]
        return [*range(len(self.colours)), *unseen]


def distinct(guesses: Iterable[tuple[Lattice, Window]]) -> Iterator[tuple[Lattice, Window]]:
    """Each guess once, if its cells are neither too small nor too many."""
    judged: list[list[Point]] = []
    for lattice, guess in guesses:
        corners = lattice.corners(guess)
        side = min(lattice.sides((guess.left, guess.top)))
        outline = [*corners, lattice.centre((guess.left, guess.top))]
        is_repeat = any(max(map(dist, outline, other)) < _SAME_GUESS * side for other in judged)
        if not is_repeat and side >= _SMALLEST and max(guess.size) <= MOST_LINES:
            judged.append(outline)
            yield lattice, guess


def candidates_in(pixels: Pixels, size: Size | None, states: int) -> Iterator[Candidate]:
    """The slow part, a step at a time. A glance at the large, bold shapes often settles it."""
    bold = bold_regions(pixels)
    least = _BOLD_SHARE * min(pixels.width, pixels.height)
    blobs = blobs_of([region for region in bold if region.height >= least])
    glance = _candidates(pixels, blobs, [], size, states)
    first = next(glance, None)
    if first and _is_plainly_the_board(first, pixels) and _stands_out(first, pixels):
        yield first
        yield from glance
    else:
        regions = fine_regions(pixels) + bold
        framed = framed_lattices(pixels, regions, size)
        yield from _candidates(pixels, blobs_of(regions), framed, size, states)


def _candidates(
    pixels: Pixels,
    blobs: list[Blob],
    framed: Iterable[tuple[Lattice, Window]],
    size: Size | None,
    states: int,
) -> Iterator[Candidate]:
    plain: list[Candidate] = []

    def guesses() -> Iterator[tuple[Lattice, Window]]:
        """Once cells with outlines plainly make a board, only a second board is worth judging."""
        for lattice, guess in linked_lattices(blobs):
            if not any(_lies_on(lattice, guess, board) for board in plain):
                yield lattice, guess
        if not plain:
            yield from framed

    for lattice, guess in distinct(guesses()):
        survey = Survey(pixels, blobs, lattice, guess)
        if candidate := best_board(lattice, guess, survey.appraisals(states), size):
            if not size and survey.is_cut_off(candidate.window):
                candidate = replace(candidate, is_bounded=False)
            if _is_plainly_the_board(candidate, pixels):
                plain.append(candidate)
            yield candidate


def _stands_out(board: Candidate, pixels: Pixels) -> bool:
    """Whether no line beside it could be more cells, with outlines too faint for a glance."""
    return not runs.may_go_on(pixels, board.lattice, board.cells, is_sized=False)


def _is_plainly_the_board(candidate: Candidate, pixels: Pixels) -> bool:
    top_left, top_right, _, bottom_left = candidate.lattice.corners(candidate.window)
    side = min(dist(top_left, top_right), dist(top_left, bottom_left))
    is_large = side > _MAIN_SHARE * min(pixels.width, pixels.height)
    is_even = candidate.evenness >= _SURE_EVENNESS and len(candidate.window.sites()) >= _FEWEST_SURE
    return is_large and is_even and candidate.is_outlined and candidate.is_bounded


def choose(
    pixels: Pixels, candidates: Iterable[Candidate], size: Size | None, states: int
) -> Placement | None:
    """The best grid. It is sure if it is even, plainly ends where it does, and has no rival."""
    even = [candidate for candidate in candidates if candidate.evenness >= _LEAST_EVENNESS]
    if not even:
        return None
    best = max(even, key=lambda candidate: candidate.merit)
    rivals = (other for other in even if other.merit > _RIVAL * best.merit)
    is_large = size is not None or len(best.window.sites()) >= _FEWEST_SURE
    is_sure = (
        best.evenness >= _SURE_EVENNESS
        and best.is_bounded
        and is_large
        and all(_is_part_of(rival, best) for rival in rivals)
    )
    rows, columns = best.window.size
    doubt = None if is_sure else f"the grid may be {rows}x{columns}, but that is not certain"
    if not size and marks.are_all_different(pixels, best.lattice, best.window, states):
        doubt = "each cell holds a different mark, as on a calendar, so this may be no board"
    doubt = doubt or runs.doubt_about(pixels, best.lattice, best.window, is_sized=bool(size))
    return Placement(best.lattice.corners(best.window), rows, columns, doubt)


def size_within(pixels: Pixels, corners: Sequence[Point], states: int) -> Size | None:
    """The size of a grid that is found at these corners, or else by counting between them."""
    for candidate in sorted(candidates_in(pixels, None, states), key=lambda found: -found.merit):
        found = candidate.lattice.corners(candidate.window)
        pitch = candidate.lattice.pitch((candidate.window.left, candidate.window.top))
        if candidate.evenness >= _SURE_EVENNESS and max(map(dist, found, corners)) < pitch / 2:
            size: Size | None = candidate.window.size
            break
    else:
        size = count_cells(pixels, corners)
    if size is None:
        return None
    placement = Placement(tuple(corners), *size)
    doubt = runs.doubt_about(pixels, placement.lattice, placement.window, is_sized=False)
    return None if doubt else size


def see(pixels: Pixels, placement: Placement, states: int, *, has_shades: bool = False) -> Sight:
    """Up to a look for each state. With `has_shades`, looks that are nearly alike count too."""
    lattice, window = placement.lattice, placement.window
    patches = {site: patch_at(pixels, lattice, site) for site in window.sites()}
    holes = Backdrop(pixels, lattice, window).holes(patches, states)
    sites = [site for site in patches if site not in holes]
    looks = [look_of(patches[site]) for site in sites]
    groups = clearest_groups(sites, looks, states, has_shades)

    members = groups.split([patches[site] for site in sites])
    labels = sorted(set(groups.labels))
    models = dict(zip(labels, map(typical, members), strict=True))
    labels.sort(key=lambda label: brightness(colour_of(models[label])))
    pairs = zip(sites, groups.labels, strict=True)
    errors = sorted(difference(patches[site], models[label]) for site, label in pairs)
    ranks = {site: labels.index(label) for site, label in zip(sites, groups.labels, strict=True)}
    doubts = dict(zip(sites, map(groups.doubt, groups.looks), strict=True))
    more = more_groups(looks, states)
    return Sight(
        patches=[models[label] for label in labels],
        scatter=errors[len(errors) * 3 // 4],
        cells=[ranks.get(site) for site in patches],
        doubts={name_of(site): doubt for site, doubt in doubts.items() if doubt > _DOUBTFUL},
        more_looks=len(more.sizes) if more else None,
    )


def with_every_look(pixels: Pixels, placement: Placement, seen: Sight) -> Sight:
    """The same again with the further looks that there seem to be, if they can be told apart."""
    if not seen.more_looks:
        return seen
    closer = see(pixels, placement, min(seen.more_looks, MOST_STATES), has_shades=True)
    return closer if len(closer.patches) > len(seen.patches) else seen


def name_of(site: Site) -> str:
    column, row = site
    return f"{column_name(column)}{row + 1}"


def _is_part_of(rival: Candidate, best: Candidate) -> bool:
    """Whether the rival is the same grid as the best, or a fragment of it."""
    if rival.is_bounded and rival.window.size != best.window.size:
        return False
    return _lies_on(rival.lattice, rival.window, best)


def _lies_on(lattice: Lattice, window: Window, board: Candidate) -> bool:
    """Whether each cell of the window is one of the board's."""
    inverse, cells = board.lattice.inverse(), set(board.window.sites())
    for site in window.sites():
        u, v = inverse.point(*lattice.centre(site))
        if (u // 1, v // 1) not in cells or dist((u % 1, v % 1), (0.5, 0.5)) > 1 / 3:
            return False
    return True
