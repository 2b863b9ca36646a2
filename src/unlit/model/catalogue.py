"""The handhelds, by name. Their rules follow the makers' manuals and Jaap Scherphuis's pages."""

from typing import NamedTuple

from unlit.model.patterns import Links


class Handheld(NamedTuple):
    title: str
    summary: str
    size: tuple[int, ...]
    kind: str = "rectangle"
    pattern: str | Links = "plus"
    states: int = 2
    goal: str = "off"


_MERLIN: Links = (
    (0, 1, 3, 4), (0, 1, 2), (1, 2, 4, 5),
    (0, 3, 6), (1, 3, 4, 5, 7), (2, 5, 8),
    (3, 4, 6, 7), (6, 7, 8), (4, 5, 7, 8),
)  # fmt: skip

HANDHELDS = {
    "classic": Handheld(
        "Lights Out", "A press flips a light and its neighbours. Turn them all off.", (5, 5)
    ),
    "mini": Handheld(
        "Mini Lights Out",
        "A press flips a light and its neighbours, across the edges too. Turn them all off.",
        (4, 4),
        kind="torus",
    ),
    "2000": Handheld(
        "Lights Out 2000",
        "A press moves a light and its neighbours from off to 1 to 2 to off. Turn them all off.",
        (5, 5),
        states=3,
    ),
    "cube": Handheld(
        "Lights Out Cube",
        "A press flips a light and its neighbours, round the cube's edges too. Turn them all off.",
        (3,),
        kind="cube",
    ),
    "deluxe": Handheld(
        "Lights Out Deluxe", "A press flips a light and its neighbours. Turn all 36 off.", (6, 6)
    ),
    "deluxe-x": Handheld(
        "Deluxe, diagonal",
        "A press flips a light and its diagonal neighbours. Turn them all off.",
        (6, 6),
        pattern="x",
    ),
    "merlin": Handheld(
        "Merlin's Magic Square",
        "A corner flips its block, a side its edge, the centre a plus. Light all but the centre.",
        (3, 3),
        pattern=_MERLIN,
        goal="###/#.#/###",
    ),
    "xl25": Handheld(
        "XL-25",
        "A press flips a light and those a knight's move away. Turn them all on.",
        (5, 5),
        pattern="knight",
        goal="on",
    ),
}
