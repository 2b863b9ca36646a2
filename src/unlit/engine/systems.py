"""Which algebra serves which rules, reduced once and kept in a bounded cache."""

from functools import lru_cache

from unlit.engine.algebra.rectangle import Rectangle
from unlit.engine.algebra.system import DENSE_LIMIT, System, Wired
from unlit.model.rules import Rules
from unlit.model.shapes import Shape
from unlit.model.values import Values


def _reduce(shape: Shape, states: int) -> System:
    if shape.is_classic and states == 2 and len(shape.buttons) > DENSE_LIMIT:
        return Rectangle(shape)
    return Wired(shape, states)


_small = lru_cache(maxsize=128)(_reduce)
_large = lru_cache(maxsize=2)(_reduce)  # one of these can take a hundred megabytes


def system_for(rules: Rules) -> System:
    shape = rules.shape
    is_small = shape.lights.area <= 1024 >= shape.buttons.area
    return (_small if is_small else _large)(shape, rules.states)


def forget() -> None:
    """Empty the cache."""
    _small.cache_clear()
    _large.cache_clear()


def changes_needed(rules: Rules, lights: Values) -> list[Values]:
    """For each goal, what the presses must add to the lights."""
    if rules.goal == "off" and rules.states == 2:
        return [lights]
    return [goal.plus(lights, -1) for goal in rules.goals()]
