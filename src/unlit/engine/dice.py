"""Random presses from SHAKE-256. Seeded deals are promised never to change, so neither may this."""

import os
import struct
from bisect import bisect_right
from collections.abc import Sequence
from functools import lru_cache
from hashlib import shake_256
from itertools import accumulate

from unlit.engine.problem import problem_for
from unlit.engine.vectors import Space
from unlit.engine.work import Work
from unlit.model.cells import Cells
from unlit.model.errors import BadInput
from unlit.model.phrases import quoted
from unlit.model.rules import Rules
from unlit.model.values import Values, clear_padding, stride

_LEAST_BYTES = 24  # for one number
_SPARE_BYTES = 16  # beyond those that the number needs, which leaves a bias under 2^-128
_ODDS_SCALE = 2**24


class Dice:
    def __init__(self, seed: int | str | None) -> None:
        self.is_seeded = seed is not None
        self.rolls = 0
        self.has_given_up = False  # on drawing presses; see `draws/free.py`
        if seed is None:
            seed = os.urandom(16).hex()
        elif not isinstance(seed, str) and not hasattr(seed, "__index__"):
            raise BadInput(f"a seed is a whole number or a string, not {quoted(seed)}")
        self._seed = seed if isinstance(seed, str) else int(seed)

    def roll(self, size: int) -> bytes:
        self.rolls += 1
        return shake_256(f"unlit deal {self._seed} {self.rolls}".encode()).digest(size)

    def words(self, count: int) -> tuple[int, ...]:
        return struct.unpack(f">{count}Q", self.roll(8 * count))

    def below(self, bound: int) -> int:
        size = max(_LEAST_BYTES, (bound.bit_length() + 7) // 8 + _SPARE_BYTES)
        return int.from_bytes(self.roll(size)) % bound

    def weighted(self, weights: Sequence[int]) -> int:
        """An index, with odds in proportion to its weight."""
        return bisect_right(list(accumulate(weights)), self.below(sum(weights)))

    def presses(self, buttons: Cells, states: int) -> Values:
        """Any presses, all equally likely."""
        if states > 2:
            counts = (word % states for word in self.words(len(buttons)))
            return Values.at_places(buttons, states, zip(buttons.places, counts, strict=True))
        data = bytearray(self.roll(stride(buttons, 2) * buttons.rows))
        return Values(buttons, 2, clear_padding(data, buttons)).without(buttons.holes)

    def exactly(self, count: int, rules: Rules) -> Work[Values]:
        """Presses that take `count` moves, all ways equally likely."""
        buttons, states, places = rules.buttons, rules.states, rules.buttons.places
        if rules.locked_places:
            places = [place for place in places if place not in rules.locked_places]
        yield None
        if states == 2:
            chosen: set[int] = set()
            for last in range(len(places) - count, len(places)):  # Floyd's sampling
                index = self.below(last + 1)
                chosen.add(last if index in chosen else index)
                yield None
            return Values.at_places(buttons, 2, ((places[index], 1) for index in chosen))
        # With odds r^n for n moves on a button, all ways to one total are equally likely.
        space = problem_for(rules).space
        thresholds = _geometric_thresholds(count, len(places), space)
        while True:
            presses = [bisect_right(thresholds, word) for word in self.words(len(places))]
            if sum(map(space.prices.__getitem__, presses)) == count:
                return Values.at_places(buttons, states, zip(places, presses, strict=True))
            yield None


@lru_cache(maxsize=64)
def _geometric_thresholds(count: int, buttons: int, space: Space) -> list[int]:
    """On a 64-bit word, for the ratio at which the expected total is `count`."""
    dearest = max(space.prices)

    def odds(share: int) -> list[int]:
        return [share**n * (_ODDS_SCALE - share) ** (dearest - n) for n in space.prices]

    def is_too_many(share: int) -> bool:
        pairs = zip(space.prices, odds(share), strict=True)
        return sum((price * buttons - count) * chance for price, chance in pairs) > 0

    share = bisect_right(range(1, _ODDS_SCALE), False, key=is_too_many)
    sums = list(accumulate(odds(share)))
    return [(part << 64) // sums[-1] for part in sums[:-1]]
