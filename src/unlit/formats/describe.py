"""Rules and names, in words for people."""

import re
from collections.abc import Iterator
from dataclasses import replace

from unlit.model import patterns
from unlit.model.catalogue import HANDHELDS
from unlit.model.modes import MODES
from unlit.model.phrases import counted, some_of
from unlit.model.rules import Rules
from unlit.model.shapes import Grid, Wiring

_REACH = {
    "plus": "a light and its neighbours",
    "x": "a light and its diagonal neighbours",
    "square": "a light and all eight around it",
    "knight": "a light and those a knight's move away",
    "neighbours": "a light's neighbours, but not the light itself",
    "self": "only its own light",
    "lines": "every light in line with it",
}
_GOAL = {"on": "all on", "same": "all the same"}


def describe(rules: Rules) -> str:
    """A short name for the kind of puzzle. `unlit records --json` gives it as `size`.

    >>> describe(Rules.grid(4, 6, pattern="knight", states=3))
    '4x6, knight, 3 states'
    """
    if rules.unknown and rules.unknown.patterns:
        size = f"{rules.lights.rows}x{rules.lights.columns}"
        return ", ".join([size, "pattern not known", *_option_parts(rules)])
    free = replace(rules, mode="free")
    if not free.is_classic and (name := free.name):
        parts = [HANDHELDS[name].title]
    else:
        parts = [*_shape_parts(rules), *_option_parts(rules)]
    if rules.is_ordered:
        parts.append(rules.mode)
    if rules.once:
        parts.append("once")
    return ", ".join(parts)


def _shape_parts(rules: Rules) -> Iterator[str]:
    shape = rules.shape
    if not isinstance(shape, Grid):
        yield counted(len(rules.lights), "light")
        yield counted(len(rules.buttons), "button")
        return
    size = "x".join(map(str, shape.size))
    yield size if shape.surface.is_flat else f"{shape.kind} of {size}"
    if not isinstance(shape.pattern, str):
        yield "own wiring"
    elif patterns.name_of(shape.pattern) == patterns.DRAWN:
        yield "drawn pattern"
    elif shape.pattern != MODES[rules.mode].pattern:
        yield patterns.name_of(shape.pattern)
    if shape.surface.word:
        yield shape.surface.word
    if shape.holes:
        yield counted(len(shape.holes), "hole")


def _option_parts(rules: Rules) -> Iterator[str]:
    if rules.states > 2:
        yield f"{rules.states} states"
    rules = _but_for_plain_floor(rules)
    if not isinstance(rules.goal, str):
        yield "goal a picture"
    elif rules.goal != "off":
        yield f"goal {_GOAL[rules.goal]}"
    if rules.two_way:
        yield "two-way"
    if rules.locked_places:
        yield f"{len(rules.locked_places):,} locked"


def one_line(rules: Rules) -> str:
    """The rules for a first-time player."""
    if rules.is_walk:
        return _of_walk(rules)
    if name := replace(rules, mode="free").name:
        sentences = [HANDHELDS[name].summary]
    else:
        sentences = [f"A press {_action(rules)}.", _aim(rules)]
    if rules.two_way:
        sentences.append("Buttons also work backward.")
    if rules.locked_places:
        sentences.append("A locked one cannot be pressed.")
    if rules.is_ordered:
        sentences.append(MODES[rules.mode].sentence)
    return " ".join(sentences)


def in_force(rules: Rules) -> str:
    """All the rules in one sentence, to stand beside a verdict.

    >>> in_force(Rules.grid(4, 6, pattern="self", holes=["A1"], locked=["C3"]))
    'On a 4x6 grid with 1 hole and C3 locked, a press flips only its own light; turn them all off.'
    """
    shape, has = rules.shape, []
    if isinstance(shape, Grid):
        size = "x".join(map(str, shape.size))
        where = f"On a {size} grid" if shape.surface.is_flat else f"On a {shape.kind} of {size}"
        has += [counted(len(shape.holes), "hole")] if shape.holes else []
    else:
        where = f"On {counted(len(rules.lights), 'light')}"
        has.append(counted(len(rules.buttons), "button"))
    if rules.locked:
        has.append(f"{some_of(rules.locked)} locked")
    if has:
        where += f" with {' and '.join(has)}"
    unlocked = replace(rules, locked_places=frozenset())
    sentences = re.split(r"\. (?=[A-Z])", one_line(unlocked))
    return f"{where}, {'; '.join(words[0].lower() + words[1:] for words in sentences)}"


def _of_walk(rules: Rules) -> str:
    action = _action(rules).replace(_REACH["self"], "the tile that you step on")
    sentences = [f"Each step {action}.", _aim(_but_for_plain_floor(rules))]
    if rules.once:
        sentences.append("No tile may be stepped on twice.")
    if rules.ignored_places:
        sentences.append("Hatched floor does not count.")
    if rules.exit is not None:
        sentences.append("End on the exit.")
    return " ".join(sentences)


def _but_for_plain_floor(rules: Rules) -> Rules:
    """In a walk, a goal that is all off or all on wherever it matters is not called a picture."""
    if not (rules.is_walk and rules.ignored_places):
        return rules
    wanted = {
        rules.goals()[0].at(at) for at in rules.lights.places if at not in rules.ignored_places
    }
    if wanted == {rules.states - 1}:
        return replace(rules, goal="on")
    return replace(rules, goal="off") if wanted <= {0} else rules


def _action(rules: Rules) -> str:
    shape, reach = rules.shape, "its own set of lights"
    if isinstance(shape, Wiring) and shape.amounts:
        return "moves its own set of lights, each by its own amount"
    if isinstance(shape, Grid) and isinstance(shape.pattern, str):
        reach = _REACH.get(shape.pattern, reach)
        if shape.pattern != "self":
            reach += shape.surface.reach
    if MODES[rules.mode].stops_at_ends:
        return f"moves {reach} on by one" if rules.symbols else f"adds 1 to {reach}"
    if rules.states == 2:
        return f"flips {reach}"
    if rules.symbols:
        return f"moves {reach} on by one; after {rules.symbols[-1]} comes {rules.symbols[0]}"
    return f"adds 1 to {reach}; after {rules.states - 1} comes off"


def _aim(rules: Rules) -> str:
    if not isinstance(rules.goal, str):
        return "Match the goal."
    if rules.goal == "same":
        return "Make them all the same."
    if rules.symbols:
        return f"Bring them all to {rules.symbols[0 if rules.goal == 'off' else -1]}."
    if rules.goal == "on" and rules.states > 2:
        return f"Bring them all to {rules.states - 1}."
    return f"Turn them all {rules.goal}."
