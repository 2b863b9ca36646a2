"""Solving a walk: some walk first, then shorter ones while the bound rises to meet them."""

from collections import deque
from collections.abc import Iterator
from contextlib import closing
from functools import partial
from heapq import heapify, heapreplace
from random import Random

from unlit.engine.attempts import Attempt
from unlit.engine.kernels.loader import Loader
from unlit.engine.walks.bound import NEVER
from unlit.engine.walks.deepening import Deepening
from unlit.engine.walks.drafts import draft, shorten
from unlit.engine.walks.errands import ALL_TRIED, Errands, errands_of
from unlit.engine.walks.floor import Walk
from unlit.engine.walks.positions import breadth_first
from unlit.engine.walks.rotation import by_rotation
from unlit.engine.watch import TIME_LIMIT, Watch
from unlit.engine.work import Pause, T, Work, in_turn, relayed, within_pauses
from unlit.model.answers import Solution, Unsolvable
from unlit.model.board import Board
from unlit.model.modes import Move

PROGRAM = Loader("unlit.engine.walks.program")

_BYTES_A_POSITION = 300  # in a Python dict, besides its lights
_BRIEF = 200  # pauses, or about a second
_FIRST_TRY = 4  # pauses, before the search for any walk starts afresh
_HEAD_START = 60  # pauses for plain Python, in which it settles nearly every small floor
_POLISH = 180  # pauses, or about a second, for a walk that will not be proven
_HOPELESS_GAP = 60  # steps between the best walk and the bound, which no search will close


class WalkAttempt(Attempt):
    def __init__(self, board: Board, memory: int) -> None:
        self._board, self._memory = board, memory
        rules = board.rules
        self._room = memory // (_BYTES_A_POSITION + rules.lights.area * rules.states // 4)
        self._errands = Errands([], True)
        self._searches: list[Deepening] = []  # which keep each errand's bound
        self._best: Walk | None = None
        self._bound = 0

    def begin(self) -> Work[None]:
        if self._board.is_solved:
            self._best = []
            return
        self._errands = yield from errands_of(self._board, self._memory)
        errands = self._errands.some
        self._searches = [Deepening(each, self._room // (2 * len(errands))) for each in errands]
        self._raise_bound(self._searches[0].bound if self._errands.are_all else 1)

    def search(self, watch: Watch, shortest: bool) -> Work[None]:
        proofs = [self._deepen(), self._while_hopeful(self._by_program())]
        return self._run(proofs, shortest, is_patient=watch.remaining > TIME_LIMIT)

    def search_briefly(self) -> Work[None]:
        yield from within_pauses(_BRIEF, self._run([self._deepen()], True, is_patient=False))

    def best(self) -> Solution | None:
        if self._best is None:
            return None
        moves = [Move(self._board.rules.buttons.name(cell)) for cell in self._best]
        return Solution.in_order(self._board, moves, min(self._bound, len(moves)))

    def bound(self) -> int:
        return self._bound

    def _run(self, proofs: list[Work[None]], shortest: bool, is_patient: bool) -> Work[None]:
        """Whoever is patient wants the time spent on a shorter walk, with no proof in sight."""
        if self._best is not None:
            return
        if not self._errands.are_all:
            proofs = [self._while_hopeful(self._try_every_position())]
        yield "searching"
        polished = 0
        methods = [self._find_and_shorten(), *proofs]
        with closing(in_turn(methods)) as pauses:
            for pause in pauses:
                if self._best is not None:
                    polished += 1
                    is_enough = not shortest or not (self._is_hopeful or is_patient)
                    if len(self._best) <= self._bound:
                        return
                    if is_enough and polished > _POLISH * len(methods):
                        return
                yield pause

    @property
    def _is_hopeful(self) -> bool:
        return self._best is None or len(self._best) - self._bound <= _HOPELESS_GAP

    def _while_hopeful(self, proof: Work[T]) -> Work[T]:
        def waiting(pause: Pause) -> Iterator[Pause]:
            yield pause
            while not self._is_hopeful:
                yield None

        return relayed(proof, waiting)

    def _offer(self, walk: Walk) -> None:
        if self._best is None or len(walk) < len(self._best):
            self._best = walk

    def _raise_bound(self, bound: int) -> None:
        if bound >= NEVER:
            raise Unsolvable(ALL_TRIED)
        self._bound = max(self._bound, bound)

    def _find_and_shorten(self) -> Work[None]:
        """A search that starts badly seldom recovers, so each is given up for a longer one."""
        waiting = deque((errand, _FIRST_TRY) for errand in self._errands.some)
        dice = Random(0)
        while waiting:
            errand, pauses = waiting.popleft()
            if errand.floor.single:
                search = Deepening(errand, self._room // 2, dice)
                walk = yield from within_pauses(pauses, by_rotation(errand, dice))
                walk = walk or (yield from within_pauses(pauses, search.within()))
                if search.bound < NEVER:
                    waiting.append((errand, pauses + pauses // 4))
            else:
                walk = yield from draft(errand)
            if walk:
                self._offer(walk)
                yield from shorten(errand, walk, self._offer)
            yield None
        if self._errands.are_all:
            self._raise_bound(NEVER)

    def _deepen(self) -> Work[None]:
        """Always the errand whose bound is lowest, so the first walk found is the shortest."""
        searches = self._searches
        queue = [(search.bound, number) for number, search in enumerate(searches)]
        heapify(queue)
        while True:
            bound, number = queue[0]
            self._raise_bound(bound)
            yield None
            search = searches[number]
            work = search.within(bound)
            if bound > max(
                1, search.errand.due.bit_count()
            ):  # the first round is cheap, and tells most
                work = self._while_hopeful(work)
            if search.bound == bound and (walk := (yield from work)):
                self._offer(walk)
                return
            heapreplace(queue, (search.bound, number))

    def _by_program(self) -> Work[None]:
        for _ in range(_HEAD_START):
            yield None
        program = yield from PROGRAM.loading()
        if program is None:
            return
        for search in self._searches:
            work = program.by_integer_program(
                search.errand, self._offer, partial(self._note, search)
            )
            with closing(work):
                for pause in work:
                    if search.bound >= (len(self._best) if self._best else NEVER):
                        break
                    yield pause

    def _note(self, search: Deepening, bound: int) -> None:
        if bound > search.bound:
            search.bound = bound
            self._raise_bound(min(each.bound for each in self._searches))

    def _try_every_position(self) -> Work[None]:
        if walk := (yield from breadth_first(self._board, self._room, self._raise_bound)):
            self._offer(walk)
