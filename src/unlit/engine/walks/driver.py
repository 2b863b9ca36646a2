"""Solving a walk: some walk first, then shorter ones while the bound rises to meet them."""

from collections import deque
from heapq import heapify, heapreplace
from itertools import islice
from random import Random

from unlit.engine.attempts import Attempt
from unlit.engine.walks.bound import NEVER
from unlit.engine.walks.deepening import Deepening
from unlit.engine.walks.drafts import draft, shorten
from unlit.engine.walks.errands import ALL_TRIED, Errands, errands_of
from unlit.engine.walks.floor import Walk
from unlit.engine.walks.positions import breadth_first
from unlit.engine.watch import TIME_LIMIT, Watch
from unlit.engine.work import Work, in_turn, within_pauses
from unlit.model.answers import Solution, Unsolvable
from unlit.model.board import Board
from unlit.model.modes import Move

_BYTES_A_POSITION = 300  # in a Python dict, besides its lights
_BRIEF = 200  # pauses, or about a second
_FIRST_TRY = 4  # pauses, before the search for any walk starts afresh
_POLISH = 600  # pauses, or about a second, of shortening
_HOPELESS_GAP = 60  # steps between the best walk and the bound, which no search will close


class WalkAttempt(Attempt):
    def __init__(self, board: Board, memory: int) -> None:
        self._board, self._memory = board, memory
        rules = board.rules
        self._room = memory // (_BYTES_A_POSITION + rules.lights.area * rules.states // 4)
        self._errands = Errands([], True)
        self._best: Walk | None = None
        self._bound = 0

    def begin(self) -> Work[None]:
        if self._board.is_solved:
            self._best = []
            return
        self._errands = yield from errands_of(self._board, self._memory)
        self._raise_bound(1)
        if self._errands.are_all:
            self._raise_bound(self._errands.some[0].due.bit_count())

    def search(self, watch: Watch, shortest: bool) -> Work[None]:
        if self._best is not None:
            return
        # Whoever allows more than the usual time wants it spent, even with no proof in sight.
        is_patient = watch.remaining > TIME_LIMIT
        proving = self._deepen() if self._errands.are_all else self._try_every_position()
        polished = 0
        yield "searching"
        for pause in in_turn([self._find_and_shorten(), proving]):
            if self._best is not None:
                gap, polished = len(self._best) - self._bound, polished + 1
                is_enough = not shortest or (gap > _HOPELESS_GAP and not is_patient)
                if gap <= 0 or (is_enough and polished > 2 * _POLISH):
                    return
            yield pause

    def search_briefly(self) -> Work[None]:
        yield from islice(self.search(Watch(), shortest=True), _BRIEF)

    def best(self) -> Solution | None:
        if self._best is None:
            return None
        moves = [Move(self._board.rules.buttons.name(cell)) for cell in self._best]
        return Solution.in_order(self._board, moves, min(self._bound, len(moves)))

    def bound(self) -> int:
        return self._bound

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
                walk = yield from within_pauses(pauses, search.within())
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
        errands = self._errands.some
        searches = [Deepening(errand, self._room // (2 * len(errands))) for errand in errands]
        queue = [(search.bound, number) for number, search in enumerate(searches)]
        heapify(queue)
        while True:
            bound, number = queue[0]
            self._raise_bound(bound)
            yield None
            if walk := (yield from searches[number].within(bound)):
                self._offer(walk)
                return
            heapreplace(queue, (searches[number].bound, number))

    def _try_every_position(self) -> Work[None]:
        if walk := (yield from breadth_first(self._board, self._room, self._raise_bound)):
            self._offer(walk)
