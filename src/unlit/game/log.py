"""A round is a log: the actions made on a layout, in order, each with its time.

An action was made from the position that the actions before it lead to, and it is never applied to
any other. So a round that went two ways, in two tabs or on two devices, has two logs with one id.
`merged` is the one rule by which logs come together, whether a page sends them or an import does.
`web/static/js/play/log.js` is the pages' half of this.
"""

import json
from collections.abc import Hashable, Iterable, Sequence
from functools import lru_cache
from typing import Literal, NamedTuple, TypeAlias

from unlit.game.replay import MOST_MOVES, move_of
from unlit.model import limits
from unlit.model.board import Board
from unlit.model.errors import BadInput

# A number is a move. "discard" is a restart that Redo cannot take back. "choose" changes nothing
# on the board: the player chose to go on with this log, and not with another on its layout.
Word: TypeAlias = Literal["undo", "restart", "discard", "choose"]

RESTARTS = ("restart", "discard")
MOST_ACTIONS = 5 * MOST_MOVES
LARGEST_ID = 2**53 - 1  # JavaScript holds it exactly
LATEST_TIME = 1e11  # in the year 5138; the store refuses later ones
UNDATED = 0  # the time of a move from before rounds had logs


class Logged(NamedTuple):
    action: int | Word
    time: float = UNDATED


class Log(NamedTuple):
    """One way that a round went. Times are seconds since 1970."""

    id: int  # the round's, on every device
    code: str
    actions: tuple[Logged, ...]
    moves: tuple[int, ...]  # those that have not been taken back
    assisted: bool  # whether it has had help since its last restart
    touched: float  # when its last action was made, or 0 if it has none
    finished: float | None

    @property
    def is_undated(self) -> bool:
        """Whether all of it is from before logs. Then its id means nothing on another device."""
        return bool(self.actions) and self.actions[-1].time == UNDATED


class _Position:
    """A board that is quick to look up, since it is equal only to itself."""

    def __init__(self, board: Board) -> None:
        self.board = board
        self.is_solved = board.is_solved


# A page sends the whole log with every press, so the last presses' work is remembered.
_start = lru_cache(maxsize=1)(_Position)


@lru_cache(maxsize=4096, typed=True)
def _after(position: _Position, move: int) -> _Position:
    return _Position(position.board.press(move_of(position.board.rules, move)))


def replayed(layout: Board, round_id: int, actions: Sequence[Logged], touched: float) -> Log:
    """The log of these actions, without help. Raises `BadInput` if they could not have been made.

    `touched` counts only if the last action is undated.
    """
    limits.check(len(actions), MOST_ACTIONS, "actions in one round")
    if not all(0 <= moment <= LATEST_TIME for moment in (touched, *(one.time for one in actions))):
        raise BadInput("a time is out of range")
    positions = [_start(layout)]
    for action, _ in actions:
        if positions[-1].is_solved:
            raise BadInput("an action comes after the finish")
        if isinstance(action, int):
            limits.check(len(positions), MOST_MOVES, "moves in one round")
            positions.append(_after(positions[-1], action))
        elif action in RESTARTS:
            del positions[1:]
        elif action == "undo" and len(positions) > 1:
            positions.pop()
    touched = (actions[-1].time or touched) if actions else 0
    finished = touched if positions[-1].is_solved else None
    return Log(round_id, layout.code, tuple(actions), moves_of(actions), False, touched, finished)


def moves_of(actions: Iterable[Logged]) -> tuple[int, ...]:
    moves: list[int] = []
    for action, _ in actions:
        if isinstance(action, int):
            moves.append(action)
        elif action in RESTARTS:
            moves.clear()
        elif action == "undo" and moves:
            moves.pop()
    return tuple(moves)


def since_restart(log: Log) -> Sequence[Logged]:
    restarts = [number for number, one in enumerate(log.actions, 1) if one.action in RESTARTS]
    return log.actions[max(restarts, default=0) :]


def merged(here: Iterable[Log], incoming: Iterable[Log]) -> list[Log]:
    """The logs of one layout from two sources. Where one continues another, only it is left.

    Logs that one source holds side by side are known to be distinct. So a finish from before
    logs does not swallow a later round from the same records, which happened to begin alike.
    """
    ours = {_identity(log): log for log in here}
    theirs = {_identity(log): log for log in incoming}
    shared = [_joined(ours.pop(key), theirs.pop(key)) for key in ours.keys() & theirs.keys()]
    sided = [(log, True) for log in ours.values()] + [(log, False) for log in theirs.values()]
    kept: dict[bool, list[Log]] = {True: [], False: []}
    for log, is_ours in sorted(sided, key=lambda pair: _precedence(*pair), reverse=True):
        others = kept[not is_ours]
        heir = next((other for other in others if continues(other, log)), None)
        if heir is None:
            kept[is_ours].append(log)
        elif is_ours and heir.is_undated:
            others[others.index(heir)] = heir._replace(id=log.id)
    return shared + kept[True] + kept[False]


def continues(log: Log, earlier: Log) -> bool:
    """Whether `log` holds all that `earlier` does. Nothing goes on from a finish."""
    if earlier.finished is not None:
        if log.id == earlier.id:
            return _begins(earlier.actions, log.actions)
        has_no_id = log.is_undated or earlier.is_undated
        return has_no_id and (log.finished, log.moves) == (earlier.finished, earlier.moves)
    if (log.id == earlier.id or earlier.is_undated) and _begins(earlier.actions, log.actions):
        return True
    # A release from before logs may also have gone on with a round that it imported from this one.
    if earlier.is_undated or (log.is_undated and 0 < earlier.touched <= log.touched):
        return log.moves[: len(earlier.moves)] == earlier.moves
    return False


def _begins(start: Sequence[Logged], whole: Sequence[Logged]) -> bool:
    return len(start) <= len(whole) and all(
        one.action == other.action and (one.time == other.time or UNDATED in (one.time, other.time))
        for one, other in zip(start, whole, strict=False)
    )


def _identity(log: Log) -> Hashable:
    return (log.moves, log.finished) if log.is_undated else (log.id, log.actions)


def _joined(ours: Log, theirs: Log) -> Log:
    if ours.finished is not None:
        return ours
    assisted = ours.assisted or theirs.assisted
    return ours._replace(assisted=assisted, touched=max(ours.touched, theirs.touched))


def _precedence(log: Log, is_ours: bool) -> tuple[bool, bool, int, list[float]]:
    """A log comes before those that it may continue, and a finish that is here stays as it is."""
    is_finished = log.finished is not None
    times = [one.time for one in log.actions]
    return is_finished, is_finished and is_ours, len(log.actions), times


def written(actions: Iterable[Logged]) -> list[object]:
    """As JSON, for the records and for exports: pairs, but an undated move is a bare number."""
    return [one.action if one.time == UNDATED else list(one) for one in actions]


def read(items: object) -> tuple[Logged, ...]:
    """The inverse of `written`. Raises `ValueError` for anything else."""
    if not isinstance(items, list):
        raise ValueError("a log must be a list")
    return tuple(map(_read_action, items))


@lru_cache(maxsize=4)  # a press looks its round up several times
def read_json(text: str) -> tuple[Logged, ...]:
    return read(json.loads(text))


def _read_action(item: object) -> Logged:
    match item:
        case int(move):
            return Logged(move)
        case [int() | "undo" | "restart" | "discard" | "choose" as action, int() | float() as time]:
            return Logged(action, time)
    raise ValueError("an action cannot be read")
