"""The clock that long work runs against: a deadline, and when to report."""

from collections.abc import Callable, Generator, Iterator
from contextlib import closing, contextmanager
from math import inf
from time import monotonic

from unlit.engine.work import Pause, Report, T, Work, relayed
from unlit.model.answers import Undecided
from unlit.model.errors import BadInput
from unlit.model.phrases import quoted

TIME_LIMIT = 30.0
# Until the algebra ends there is no answer at all, so it gets this long whatever the limit is.
# Every grid of up to 200x200 needs less.
ALGEBRA_SECONDS = 2.0
COMPILING = "compiling the fast search, which happens only once"  # a stage
_REPORT_EVERY = 0.1


class OutOfTime(Exception):
    pass


def is_limit(seconds: float | None) -> bool:
    """0 and None both mean no limit."""
    return seconds is None or seconds >= 0


class Watch:
    def __init__(self, time_limit: float | None = None) -> None:
        if not is_limit(time_limit):
            raise BadInput(f"the time limit must be 0 or more seconds, not {quoted(time_limit)}")
        self.started = monotonic()
        self.deadline = self.started + (time_limit or inf)
        self.stage = "searching"
        self._next_report = self.started + _REPORT_EVERY

    @property
    def elapsed(self) -> float:
        return monotonic() - self.started

    @property
    def remaining(self) -> float:
        return max(0.0, self.deadline - monotonic())

    def is_report_due(self, pause: Pause, at_least: float = 0) -> bool:
        """Raises `OutOfTime` once both the deadline and `at_least` seconds have passed."""
        self.stage = pause or self.stage
        now = monotonic()
        if now >= self.deadline and now >= self.started + at_least:
            raise OutOfTime
        if now < self._next_report:
            return False
        self._next_report = now + _REPORT_EVERY
        return True

    def run(
        self, work: Work[T], report: Callable[[], Report], at_least: float = 0
    ) -> Generator[Report, None, T]:
        """Do some work by the deadline, with a report about ten times a second."""

        def when_due(pause: Pause) -> Iterator[Report]:
            if self.is_report_due(pause, at_least):
                yield report()

        return relayed(work, when_due)

    def run_algebra(
        self, work: Work[T], report: Callable[[], Report]
    ) -> Generator[Report, None, T]:
        """The same for work without which there is no answer at all."""
        try:
            return (yield from self.run(work, report, ALGEBRA_SECONDS))
        except OutOfTime:
            raise Undecided("not known: the time ran out before the algebra was done") from None

    def share(self, work: Work[None], ways: int) -> Work[None]:
        """Do some work until it ends, or has had its share of the time that remains."""
        return for_at_most(self.remaining / ways, work) if ways > 1 else work

    @contextmanager
    def stopped(self) -> Iterator[None]:
        """Time spent in here does not count."""
        since = monotonic()
        yield
        self.deadline += monotonic() - since


def for_at_most(seconds: float, work: Work[None]) -> Work[None]:
    until = monotonic() + seconds
    with closing(work):
        for pause in work:
            yield pause
            if monotonic() >= until:
                return
