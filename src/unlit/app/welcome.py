"""The board that a first visit shows, before any engine has answered."""

from collections.abc import Sequence
from contextlib import closing

from unlit.app.calls import Context
from unlit.app.views import Opening, opening
from unlit.game import rounds
from unlit.game.database import Database
from unlit.game.levels import Shelf


def first_opening(packs: Sequence[str] = ()) -> Opening:
    """What `round/start` tells a newcomer, but with no id, since no records hold the round yet."""
    with closing(Database(None)) as database:
        context = Context(database, Shelf(database, packs))
        first = opening(context, rounds.start(database, context.shelf.first_layout()))
    first["standing"]["id"] = None
    return first
