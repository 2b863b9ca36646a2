"""Sorting looks into groups, one for each state, so that no colour is ever named in advance.

Each group is centred on its median look. A split is believed by its *clarity*: the gap between
the groups over the scatter within them. A look that lies well away from its centre is doubtful.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import combinations
from math import dist
from operator import sub
from typing import TypeVar

from unlit.formats.images.vision.lattice import Site, Window
from unlit.formats.images.vision.looks import FAINT, Vector, difference, hues_of, middle_of, typical

T = TypeVar("T")

# Clarities. Halving one even spread of looks gives about 2, and a screenshot gives 20 or more.
_POSSIBLE, PROBABLE, _CERTAIN = 2, 3, 8
_SLIGHT = 0.15  # of the gap between states: a finer difference is decoration
_LEAST_STEP = 0.3  # between two states, as a share of what even spacing would give
_MOST_EXTRA = 4  # groups that are looked for beyond the states
_ROUNDS = 3  # of moving each centre to its group's median


@dataclass(frozen=True)
class Groups:
    looks: Sequence[Vector]
    centres: list[Vector]

    @classmethod
    def of(cls, looks: Sequence[Vector], count: int) -> "Groups":
        groups = cls(looks, [typical(looks)])
        for _ in range(count - 1):
            groups = groups.with_one_more()
        return groups

    def with_one_more(self) -> "Groups":
        """K-medians. The new group is tried from three looks that the others explain badly."""
        worst_first = sorted(zip(self.errors, self.looks, strict=True), reverse=True)
        starts = (worst_first[int(share * len(self.looks))][1] for share in (0, 0.1, 0.3))
        tries = (Groups(self.looks, [*self.centres, start]).settled() for start in starts)
        return min(tries, key=lambda tried: sum(tried.errors))

    @cached_property
    def labels(self) -> list[int]:
        """The group of each look."""
        distances = ([dist(look, centre) for centre in self.centres] for look in self.looks)
        return [row.index(min(row)) for row in distances]

    @cached_property
    def errors(self) -> list[float]:
        pairs = zip(self.looks, self.labels, strict=True)
        return [difference(look, self.centres[label]) for look, label in pairs]

    @property
    def sizes(self) -> list[int]:
        return [self.labels.count(label) for label in sorted(set(self.labels))]

    @property
    def gap(self) -> float:
        """Between the two groups that are most alike."""
        return min((difference(*pair) for pair in combinations(self.centres, 2)), default=0)

    @property
    def is_even(self) -> bool:
        """Whether no two groups are mere shades of one, beside the boldest difference."""
        boldest = max((difference(*pair) for pair in combinations(self.centres, 2)), default=0)
        even_step = boldest / max(len(self.centres) - 1, 1)
        return self.gap >= _LEAST_STEP * even_step

    @property
    def clarity(self) -> float:
        scatter = sorted(self.errors)[len(self.looks) * 3 // 4]
        return self.gap / max(scatter, 1) if self.gap > FAINT else 0

    def doubt(self, look: Vector) -> float:
        """Its distance from its own centre over that from the next: 0 on one, and 1 midway."""
        own, *others = sorted(dist(look, centre) for centre in self.centres)
        return own / others[0] if own and others else 0

    def split(self, items: Sequence[T]) -> list[list[T]]:
        """Something of each cell's, by group."""
        pairs = list(zip(items, self.labels, strict=True))
        groups = sorted(set(self.labels))
        return [[item for item, label in pairs if label == group] for group in groups]

    def settled(self) -> "Groups":
        groups = self
        for _ in range(_ROUNDS):
            moved = Groups(self.looks, [typical(group) for group in groups.split(self.looks)])
            if moved.labels == groups.labels:
                return moved
            groups = moved
        return groups


def groups_in(looks: Sequence[Vector], states: int, *, has_shades: bool = False) -> Groups:
    """A group for each state, or fewer if some states are not on the board.

    With `has_shades`, the count is one of looks, of which two may be nearly alike.
    """
    for count in range(min(states, len(looks)), 1, -1):
        groups = Groups.of(looks, count)
        if groups.clarity > _POSSIBLE and (has_shades or groups.is_even):
            return groups
    return Groups.of(looks, 1)


def more_groups(looks: Sequence[Vector], states: int) -> Groups | None:
    """More groups than there are states, if the looks plainly fall into them."""
    groups = Groups.of([middle_of(look) for look in looks], states)
    boldness, plain = max(groups.gap, 1), None
    for _ in range(_MOST_EXTRA):
        groups = groups.with_one_more()
        share = groups.gap / boldness
        if share < _SLIGHT or len(groups.sizes) <= states or min(groups.sizes) == 1:
            break
        if share * groups.clarity > PROBABLE:  # the slighter it is, the clearer it must be
            plain = groups
    return plain


def clearest_groups(sites: list[Site], looks: list[Vector], count: int, has_shades: bool) -> Groups:
    """In a photograph, light and angle vary from cell to cell. Some part of the looks may not."""
    grouped = partial(groups_in, states=count, has_shades=has_shades)
    whole = grouped(looks)
    if whole.clarity > _CERTAIN:
        return whole

    def merit(groups: Groups) -> tuple[int, float]:
        is_believed = groups.clarity > PROBABLE and (has_shades or groups.is_even)
        return len(groups.centres) if is_believed else 1, groups.clarity

    middles = [middle_of(look) for look in looks]
    views = [whole, grouped(middles), grouped(list(map(hues_of, middles)))]
    views += [_evenly_lit(sites, groups) for groups in views]
    return max(views, key=merit)


def _evenly_lit(sites: list[Site], groups: Groups) -> Groups:
    """Takes from each look what its neighbours have beyond their centres: glare, or shade."""
    if len(groups.centres) == 1:
        return groups
    excess = {
        site: list(map(sub, look, groups.centres[label]))
        for site, look, label in zip(sites, groups.looks, groups.labels, strict=True)
    }
    evened: list[Vector] = []
    for site, look in zip(sites, groups.looks, strict=True):
        around = Window.around([site]).widened(1).sites()
        others = [excess[other] for other in around if other in excess and other != site]
        evened.append(list(map(sub, look, typical(others))) if len(others) >= 3 else look)
    return Groups.of(evened, len(groups.centres))
