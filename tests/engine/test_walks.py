"""The mode walk, against a breadth-first search that shares no code with unlit's."""

import random
from collections import Counter, deque

import pytest

import unlit
from unlit import BadInput, Board, IllegalMove, Rules, Undecided, Unsolvable
from unlit.engine.problem import MEMORY
from unlit.engine.walks import errands
from unlit.engine.walks.bound import NEVER, least_steps
from unlit.engine.walks.drafts import draft
from unlit.engine.walks.program import by_integer_program
from unlit.engine.walks.rotation import by_rotation
from unlit.engine.work import finish, within_pauses

PLUS = [(0, 0), (0, 1), (1, 0), (0, -1), (-1, 0)]
PATTERNS = {"self": PLUS[:1], "plus": PLUS, "neighbours": PLUS[1:], ".../..#/...": [(0, 1)]}


class RandomFloor:
    """Cells are (row, column) pairs."""

    def __init__(self, rng, most_cells=9):
        self.states = rng.choice([2, 2, 2, 2, 3, 4])
        most_cells = {2: most_cells, 3: 6, 4: 5}[self.states]
        self.rows = rng.randint(1 if most_cells < 26 else 2, 3)
        self.columns = rng.randint(max(1, most_cells // self.rows - 1), most_cells // self.rows)
        frame = [(row, column) for row in range(self.rows) for column in range(self.columns)]
        self.holes = [cell for cell in frame[1:] if rng.random() < 0.1]
        self.cells = [cell for cell in frame if cell not in self.holes]
        self.wrap, self.once = rng.random() < 0.25, rng.random() < 0.35
        self.pattern = rng.choice(["self", "self", "self", *PATTERNS])
        self.at, self.exit = (
            rng.choice(self.cells) if rng.random() < p else None for p in (0.7, 0.4)
        )
        self.locked = [cell for cell in self.cells if rng.random() < 0.04]
        plain = rng.choice([0, 0, 0.2, 0.5])
        self.goal = [None if rng.random() < plain else 0 for _ in self.cells]
        self.is_same = not plain and rng.random() < 0.2
        due = rng.choice([0.5, 0.9])
        self.lights = [
            (self.states - 1 if self.once else rng.randrange(1, self.states)) * (rng.random() < due)
            for _ in self.cells
        ]
        if self.once and self.at:
            self.lights[self.cells.index(self.at)] = 0

    def board(self):
        goal = "same" if self.is_same else ["?" if state is None else state for state in self.goal]
        options = {key: getattr(self, key) for key in ("pattern", "wrap", "holes", "states")}
        options |= {key: getattr(self, key) for key in ("at", "exit", "once", "locked")}
        rules = Rules.grid(self.rows, self.columns, mode="walk", goal=goal, **options)
        return Board(rules, self.lights)

    def near(self, cell, offsets):
        found = {(cell[0] + down, cell[1] + right) for down, right in offsets}
        if self.wrap:
            found = {(row % self.rows, column % self.columns) for row, column in found}
        return found & set(self.cells)

    def start(self):
        return self.at, tuple(self.lights), self.used_up(self.at)

    def used_up(self, cell):
        matters = cell is not None and self.goal[self.cells.index(cell)] is not None
        return frozenset([cell] if self.once and matters else [])

    def steps(self, position):
        at, lights, used = position
        nexts = set(self.cells) if at is None else self.near(at, PLUS[1:]) - {at}
        for cell in nexts - used - set(self.locked):
            changed = self.near(cell, PATTERNS[self.pattern])
            pairs = zip(self.cells, lights, strict=True)
            after = tuple((state + (light in changed)) % self.states for light, state in pairs)
            yield cell, (cell, after, used | self.used_up(cell))

    def is_solved(self, position):
        at, lights, _ = position
        if self.exit not in (None, at):
            return False
        if self.is_same:
            return len(set(lights)) == 1
        return all(wanted in (None, state) for wanted, state in zip(self.goal, lights, strict=True))

    def par(self):
        pars, queue = {self.start(): 0}, deque([self.start()])
        while queue:
            position = queue.popleft()
            if self.is_solved(position):
                return pars[position]
            for _, after in self.steps(position):
                if after not in pars:
                    pars[after] = pars[position] + 1
                    queue.append(after)
        return None

    def is_solved_by(self, moves):
        position = self.start()
        for name, direction in moves:
            assert direction == 1
            position = dict(self.steps(position))[int(name[1:]) - 1, ord(name[0]) - ord("A")]
        return self.is_solved(position)


def agrees(floor):
    """Gives the kind of answer."""
    board, par = floor.board(), floor.par()
    if par is None:
        with pytest.raises(Unsolvable) as raised:
            unlit.solve(board)
        kinds = ("reached", "chessboard", "Every walk", "more than once", "a walk can make")
        return next((kind for kind in kinds if kind in raised.value.reason), "proof")
    solution = unlit.solve(board)
    assert (solution.count, solution.minimal) == (par, True), board
    assert floor.is_solved_by(solution.moves), board
    assert board.press(*solution.moves).is_solved
    return "solved"


@pytest.mark.slow
def test_floors_of_every_option_get_their_par_or_a_reason():
    kinds = Counter(agrees(RandomFloor(random.Random(seed))) for seed in range(700))
    assert kinds["solved"] > 250
    assert len(kinds) == 7, kinds


@pytest.mark.slow
def test_rules_with_too_many_errands_to_list_get_the_same_answers(monkeypatch):
    monkeypatch.setattr(errands, "_MOST_ERRANDS", 0)
    kinds = Counter(agrees(RandomFloor(random.Random(seed), 8)) for seed in range(1000, 1250))
    assert kinds["solved"] > 80


@pytest.mark.slow
def test_a_draft_is_found_for_every_errand_that_suits_the_colours():
    drafted = 0
    for seed in range(500):
        floor = RandomFloor(random.Random(seed), 30)
        floor.once = False
        board = floor.board()
        try:
            found = [] if board.is_solved else finish(errands.errands_of(board, MEMORY)).some
        except Unsolvable:
            continue
        for errand in found[:2]:
            if len(errand.floor.beside) > 1:
                walk = finish(draft(errand))
                assert floor.is_solved_by([(board.rules.lights.name(at), 1) for at in walk]), board
                drafted += 1
    assert drafted > 200


@pytest.mark.slow
def test_rotation_gives_only_legal_walks():
    found = 0
    for seed in range(400):
        floor = RandomFloor(random.Random(seed), 18)
        floor.once, floor.pattern = True, "self"
        floor.lights = [(floor.states - 1) * (cell != floor.at) for cell in floor.cells]
        board = floor.board()
        try:
            some = [] if board.is_solved else finish(errands.errands_of(board, MEMORY)).some
        except Unsolvable:
            continue
        for errand in some:
            if walk := finish(within_pauses(0, by_rotation(errand, random.Random(0)))):
                assert floor.is_solved_by([(board.rules.lights.name(at), 1) for at in walk]), board
                found += 1
    assert found > 80


@pytest.mark.slow
def test_the_bound_never_passes_the_par():
    tight = 0
    for seed in range(250):
        floor = RandomFloor(random.Random(seed), 10)
        floor.pattern, floor.once, floor.locked, floor.is_same = "self", False, [], False
        floor.at = floor.at or floor.cells[0]
        if par := floor.par():
            board = floor.board()
            (errand,) = finish(errands.errands_of(board, MEMORY)).some
            bound = least_steps(errand.floor, board.rules.at_place, errand.due, errand.exit)
            assert bound <= par, board
            tight += bound == par
    assert tight > 60


@pytest.mark.slow
def test_the_integer_program_gets_the_par_by_itself():
    kinds = Counter()
    for seed in range(160):
        floor = RandomFloor(random.Random(seed))
        board, walks, bounds = floor.board(), [], []
        try:
            found = [] if board.is_solved else finish(errands.errands_of(board, MEMORY)).some
        except Unsolvable:
            continue
        if len(found) == 1:
            finish(by_integer_program(found[0], walks.append, bounds.append))
            assert max(bounds) == (floor.par() or NEVER), board
            assert min(map(len, walks), default=NEVER) == max(bounds)
            for walk in walks:
                assert floor.is_solved_by([(board.rules.lights.name(at), 1) for at in walk])
            kinds[bool(walks)] += 1
    assert kinds[True] > 40
    assert kinds[False]


@pytest.mark.slow
def test_deals_have_a_walk_and_the_par_asked_for():
    dealt = 0
    for seed in range(50):
        floor = RandomFloor(random.Random(seed))
        rules = floor.board().rules
        try:
            board = unlit.deal(rules, seed=seed)
        except BadInput:
            continue
        assert board.rules == rules
        floor.lights = board.lights.listed()
        par = floor.par()
        assert par
        if floor.pattern == "self":
            floor.lights = unlit.deal(rules, seed=seed, par=par).lights.listed()
            assert floor.par() == par
        dealt += 1
    assert dealt > 30


@pytest.mark.parametrize(
    ("options", "par", "reason"),
    [
        ({"exit": "C3"}, 2, "the exit is 4 steps away"),
        ({"exit": "C3"}, 7, "has an even length"),
        ({"once": True}, 9, "only 8 cells"),
    ],
)
def test_a_par_that_no_floor_has_is_refused(options, par, reason):
    with pytest.raises(unlit.NoSuchPar, match=reason):
        unlit.deal(Rules.grid(3, mode="walk", at="A1", **options), par=par)


def test_legal_moves_and_codes_follow_a_game():
    for seed in range(60):
        rng = random.Random(seed)
        floor = RandomFloor(rng)
        board, position = floor.board(), floor.start()
        for _ in range(6):
            steps = {f"{'ABCDEFGHI'[c]}{r + 1}": after for (r, c), after in floor.steps(position)}
            assert {move.button for move in board.legal_moves} == steps.keys()
            assert board.is_solved == floor.is_solved(position)
            assert unlit.parse(board.code) == board == eval(repr(board))
            if steps:
                name = rng.choice(sorted(steps))
                board, position = board.press(name), steps[name]


def floor_of(text, **options):
    rows = text.split("/")
    holes = [(r, c) for r, row in enumerate(rows) for c, cell in enumerate(row) if cell == "_"]
    return Board(Rules.grid(len(rows), len(rows[0]), mode="walk", holes=holes, **options), text)


PARS_BY_EXHAUSTIVE_SEARCH = [
    ("##./#../..#", {"at": "B3"}, 8),
    ("#..#/..##/.#_#", {"at": "A1", "exit": "A3"}, 20),
    (".#.#/#..#/.##./.#.#", {"at": "C3"}, 16),
    ("._../#.../.#._/..#.", {"at": "C4", "goal": "._../...?/..?_/....", "exit": "A3"}, 7),
    ("....#/.#..#/##.##/.....", {"at": "E1", "goal": "?..../...../..?../..?.."}, 14),
    ("#__../#..../.#..#/####.", {"at": "A1", "exit": "D4"}, 16),
    (".#.#./#_..#/##._./...../##...", {"at": "D1"}, 20),
    (
        ".#_##/#.##./..#.#/#...#/.#.#.",
        {"at": "D3", "goal": ".._../....?/...../...../..?.?", "exit": "A2"},
        22,
    ),
    (".##/##./##.", {"pattern": "plus", "at": "C2"}, 7),
    (".###/...#/..##/._##", {"pattern": "plus", "at": "D4", "exit": "B1"}, None),
    ("###.#/#.###/#..../..##.", {"pattern": "plus", "at": "A1"}, 17),
    ("_###/.###/####/####", {"at": "A2", "exit": "A4", "once": True}, 14),
    ("##_##/#####/##_##/####./#####", {"at": "E4", "once": True}, 22),
    ("######/####_#/.#####/_#_###/######", {"at": "A3", "exit": "B2", "once": True}, None),
]


@pytest.mark.parametrize(("text", "options", "par"), PARS_BY_EXHAUSTIVE_SEARCH)
def test_larger_floors_get_their_par(text, options, par):
    board = floor_of(text, **options)
    if par is None:
        with pytest.raises(Unsolvable):
            unlit.solve(board)
    else:
        solution = unlit.solve(board)
        assert (solution.count, solution.minimal) == (par, True)
        assert board.press(*solution.moves).is_solved


@pytest.mark.parametrize(
    "make", [Rules.hexagon, Rules.ring, Rules.cylinder, lambda _, **given: Rules.cube(1, **given)]
)
def test_every_shape_can_be_walked(make):
    rules = make(2, mode="walk", states=3)
    board = Board.all_on(rules.replace(at=rules.lights[0], exit=rules.lights[1]))
    seen, frontier, par = {board}, {board}, 0
    while frontier and not any(each.is_solved for each in frontier):
        frontier = {each.press(move) for each in frontier for move in each.legal_moves} - seen
        seen, par = seen | frontier, par + 1
    if frontier:
        assert unlit.solve(board).count == par
    else:
        with pytest.raises(Unsolvable, match="chessboard"):
            unlit.solve(board)


@pytest.mark.slow
def test_a_large_floor_gets_a_walk_and_a_bound():
    rng = random.Random(1)
    board = Board(Rules.grid(20, mode="walk", at="A1"), [rng.randrange(2) for _ in range(400)])
    solution = unlit.solve(board, shortest=False)
    assert board.press(*solution.moves).is_solved
    assert len(board.lights) < solution.lower_bound < solution.count < 2 * solution.lower_bound


def test_a_search_that_ends_with_no_walk_is_not_known():
    with pytest.raises(Undecided, match="at least 99 steps"):
        unlit.solve(
            Board(Rules.grid(10, mode="walk", at="A1", once=True), [0] + [1] * 99),
            time_limit=1e-6,
        )


@pytest.mark.parametrize(
    ("text", "options", "reason"),
    [
        ("._#", {"at": "A1"}, "C1 is wrong, and it cannot be reached."),
        ("#_#", {}, "C1 is wrong, and it cannot be reached in one walk with A1."),
        ("._.", {"at": "A1", "exit": "C1"}, "The exit, C1, cannot be reached."),
        ("..#", {"at": "A1", "once": True}, "C1 is wrong, and it cannot be reached without"),
        (
            "#.#/###/###",
            {"at": "B1", "once": True},
            "a walk from B1 enters the colour of A1 as often as or once more often than the other. "
            "But that colour needs 5 visits, and the other 3.",
        ),
        ("#..../...../...../...../.....", {"pattern": "plus"}, "Every press flips an even number"),
    ],
)
def test_impossible_comes_with_its_reason(text, options, reason):
    with pytest.raises(Unsolvable) as raised:
        unlit.solve(floor_of(text, **options))
    assert reason in raised.value.reason


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"at": "B1"}, "the start B1 is a hole"),
        ({"exit": "B1"}, "the exit B1 is a hole"),
        ({"at": "D1"}, "the start 'D1' is not on the board, whose cells run from A1 to C2"),
        ({"exit": (2, 0)}, "must be a whole number from 0 to 1"),
        ({"at": "A1", "mode": "free"}, "the option at is for the mode walk, not free"),
        ({"once": True, "mode": "toggle"}, "the option once is for the mode walk, not toggle"),
        ({"states": 3, "two_way": True}, "cannot be two-way"),
    ],
)
def test_options_that_make_no_walk_are_errors(options, cause):
    with pytest.raises(BadInput, match=cause):
        Rules.grid(2, 3, holes=["B1"], **{"mode": "walk"} | options)


def test_with_once_a_wrong_start_is_an_error_and_a_wrong_step_is_a_loss():
    with pytest.raises(BadInput, match="counts as entered already"):
        unlit.solve(floor_of("###", at="A1", once=True))
    board = floor_of("..#", at="A1", once=True).press("B1")
    with pytest.raises(Unsolvable, match="B1 is wrong"):
        unlit.solve(board)
    with pytest.raises(IllegalMove, match="entered already"):
        board.press("A1")


def test_a_walk_is_said_in_runs():
    solution = unlit.solve(floor_of(".###/___#", at="A1"))
    assert str(solution) == "right 3, down 1: 4 steps, proven shortest"
