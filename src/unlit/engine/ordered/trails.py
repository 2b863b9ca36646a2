"""Searches that go from position to position, and remember how they reached each."""

from heapq import heappop, heappush

from unlit.engine.ordered.positions import (
    Findings,
    all_tried_from_goal,
    all_tried_from_start,
)
from unlit.engine.vectors import Space
from unlit.engine.work import Work
from unlit.model.modes import Move

_NODES_A_PAUSE = 2000  # positions made, which takes about 5 ms
# In all the goals together. With more, as when many lights do not matter, it goes only forward.
_MOST_GOAL_DIGITS = 2**20

# For each position that a search has reached: its neighbour on the way back, and the move between.
Trail = dict[bytes, tuple[bytes, Move] | None]


def best_first(findings: Findings, space: Space, free_solution: int) -> Work[None]:
    """Any solution: always go on from the position with the least left to press in free play."""
    positions = findings.positions
    trail: Trail = {findings.start: None}
    queue = [(0, 0, findings.start, free_solution)]
    made = 0
    while queue:
        _, depth, position, left = heappop(queue)
        for step, reached in positions.after(position):
            if reached in trail:
                continue
            trail[reached] = position, step.move
            if positions.is_goal(reached):
                findings.offer(_moves_back(trail, reached)[::-1])
                return
            rest = space.add(left, space.unit(step.lane), -step.move.direction)
            heappush(queue, (space.cost(rest), depth + 1, reached, rest))
        made += len(positions.steps)
        if made >= _NODES_A_PAUSE:
            made = 0
            yield None
            if len(trail) > findings.room:
                return
    raise all_tried_from_start(len(trail))


def from_both_ends(findings: Findings) -> Work[None]:
    """Breadth first from the board and from the goals, the smaller level next, until they meet."""
    positions = findings.positions
    are_goals_listed = positions.goal_count * len(findings.start) <= _MOST_GOAL_DIGITS
    forward: Trail = {findings.start: None}
    backward: Trail = dict.fromkeys(positions.goal_positions() if are_goals_listed else ())
    ahead, behind = list(forward), list(backward)
    depth = 0  # of both searches together; no solution is this short
    nodes_a_pause = 1 + _NODES_A_PAUSE // max(1, len(positions.steps))
    while True:
        findings.raise_bound(depth + 1)
        is_forward = not are_goals_listed or len(ahead) <= len(behind)
        trail, other = (forward, backward) if is_forward else (backward, forward)
        neighbours = positions.after if is_forward else positions.before
        level = []
        for number, position in enumerate(ahead if is_forward else behind):
            if number % nodes_a_pause == 0:
                yield None
                if len(forward) + len(backward) > findings.room:
                    return
            for step, reached in neighbours(position):
                if reached in trail:
                    continue
                trail[reached] = position, step.move
                level.append(reached)
                if not are_goals_listed and positions.is_goal(reached):
                    backward[reached] = None
                if reached in other:
                    way_out = reversed(_moves_back(forward, reached))
                    findings.offer([*way_out, *_moves_back(backward, reached)])
                    return
        if not level:
            raise (all_tried_from_start if is_forward else all_tried_from_goal)(len(trail))
        ahead, behind = (level, behind) if is_forward else (ahead, level)
        depth += 1


def _moves_back(trail: Trail, position: bytes) -> list[Move]:
    """From `position` to where the search began."""
    moves = []
    while link := trail[position]:
        position, move = link
        moves.append(move)
    return moves
