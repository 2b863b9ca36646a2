"""Long work is a generator, so that it can be timed, shown and cancelled without a thread.

It yields a *pause* every few milliseconds, and returns its result. Closing it cancels it.
"""

from collections import deque
from collections.abc import Callable, Generator, Iterable
from contextlib import closing
from functools import wraps
from typing import Any, Concatenate, ParamSpec, Protocol, TypeAlias, TypeVar

T = TypeVar("T")
Inner = TypeVar("Inner")
Report = TypeVar("Report")
Rest = ParamSpec("Rest")

Pause: TypeAlias = str | None  # text names the stage that the work has come to
Work: TypeAlias = Generator[Pause, None, T]


def finish(
    work: Generator[Report, None, T], on_report: Callable[[Report], None] | None = None
) -> T:
    """Run some work to its end, and give its result."""
    try:
        while True:
            try:
                report = next(work)
            except StopIteration as end:
                result: T = end.value
                return result
            if on_report:
                on_report(report)
    except KeyboardInterrupt as interrupt:
        work.throw(interrupt)  # wherever it landed, the work gets to answer with its best
        raise
    finally:
        work.close()


def relayed(
    work: Generator[Inner, None, T], relay: Callable[[Inner], Iterable[Report]]
) -> Generator[Report, None, T]:
    """The same work, which yields what `relay` makes of each of its pauses or reports."""
    with closing(work):
        while True:
            try:
                inner = next(work)
            except StopIteration as end:
                result: T = end.value
                return result
            yield from relay(inner)


def in_turn(methods: Iterable[Work[None]]) -> Work[None]:
    """A stretch of each method in turn, until all have ended."""
    waiting = deque(methods)
    try:
        while waiting:
            try:
                yield next(waiting[0])
                waiting.rotate(-1)
            except StopIteration:
                waiting.popleft()
                yield None
    finally:
        for method in waiting:
            method.close()


def within_pauses(most: int, work: Work[T]) -> Work[T | None]:
    """Its result, or None if it needs more pauses. Unlike a deadline, that is repeatable."""
    with closing(work):
        for _ in range(most + 1):
            try:
                pause = next(work)
            except StopIteration as end:
                result: T = end.value
                return result
            yield pause
    return None


class Keeper(Protocol):
    kept: dict[object, Any]


Owner = TypeVar("Owner", bound=Keeper)


def kept(
    build: Callable[Concatenate[Owner, Rest], Work[T]],
) -> Callable[Concatenate[Owner, Rest], Work[T]]:
    """Build a thing once for each first argument, which then owns it for as long as it lives.

    The result must follow from that owner alone. Further arguments only help to build it.
    """

    @wraps(build)
    def get(owner: Owner, /, *args: Rest.args, **keywords: Rest.kwargs) -> Work[T]:
        if build not in owner.kept:
            owner.kept[build] = yield from build(owner, *args, **keywords)
        result: T = owner.kept[build]
        return result

    return get
