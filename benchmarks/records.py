"""What a press and the records page cost, with few stored rounds and with many."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager
from datetime import date
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from time import time

from measuring import Result, in_turn, within

from unlit import Rules, Solution
from unlit.app import App
from unlit.engine.deal import deals
from unlit.game import rounds
from unlit.game.database import Database
from unlit.game.log import Logged, replayed
from unlit.game.store.entries import rules_key
from unlit.game.store.queries import Store


def records() -> Iterator[Result]:
    with _requests(100) as few, _requests(100_000) as many:
        for work, small, large in zip(("A press", "The records page"), few, many, strict=True):
            usual_small, usual_large = in_turn([small, large], 301)
            title = f"{work}, with 100,000 stored rounds"
            yield within(title, usual_large, "with 100", usual_small, 1.5)


def _fill(store: Store, solutions: Iterable[Solution]) -> None:
    """One finished round on each layout, a minute apart."""
    for minute, solution in enumerate(solutions, 1):
        layout, moment = solution.board, 60.0 * minute
        actions = [Logged(place, moment) for place, _ in solution.presses.by_place()]
        store.add_layout(layout.code, solution.count, None)
        store.add_log(replayed(layout, minute, actions, moment), rules_key(layout))


@contextmanager
def _requests(stored: int) -> Iterator[tuple[Callable[[], object], ...]]:
    """A press and the records page, on records with this many rounds."""
    with TemporaryDirectory() as folder:
        path, source = Path(folder, "records.sqlite"), deals(Rules.grid(5), seed=1)
        with closing(Database(path)) as filling:
            filling.write(lambda store: _fill(store, islice(source, stored)))
        with closing(Database(path)) as database:
            played, actions = rounds.start(database, next(source).board), []

            def ask(name: str, request: dict) -> dict:
                return list(App(database).call(name, request))[-1]

            def press() -> dict:
                actions.extend({"action": action, "time": time()} for action in ("undo", 0))
                sent = {"round": played.id, "actions": actions, "assisted": False}
                request = {"code": played.code, "sent": sent, "played_on": str(date.today())}
                return ask("round/record", request)["standing"]

            def page() -> tuple:
                names = ("records/totals", "records/chart", "records/layouts", "records/unfinished")
                return tuple(ask(name, {"size": "5x5"}) for name in names)

            yield press, page
            standing, (totals, chart, *_) = press(), page()
            assert (standing["presses"], standing["problem"]) == ([0], None)
            assert (totals["sizes"][0]["rounds"], len(chart)) == (stored, 100)
