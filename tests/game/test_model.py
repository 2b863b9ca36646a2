"""Two devices with two tabs each, used in any order, against a plain account of what was played.

The tabs are the play page's own modules, which `js/tabs.js` runs. Their calls are answered late,
out of order, or not at all. The clock moves on before each action, so its time tells which it is.
"""

import json
import random
import subprocess
import time
from collections import defaultdict
from contextlib import ExitStack, closing
from datetime import date, datetime
from pathlib import Path
from typing import NamedTuple

import pytest

import unlit
from unlit.app import App
from unlit.game import dealer, history, rounds
from unlit.game.database import Database
from unlit.game.replay import Round

from playing import LAYOUT, shortest

STEPS = 150
TABS = {"desktop 1": "desktop", "desktop 2": "desktop", "phone 1": "phone", "phone 2": "phone"}


class Made(NamedTuple):
    code: str
    time: float
    before: list[int]  # the moves that its player saw
    is_finish: bool


class Device:
    def __init__(self, stack):
        self.database = stack.enter_context(closing(Database(None)))
        self.is_stalled = False
        self.has_snapshot = False

    def ask(self, name, **request):
        return json.loads(json.dumps(list(App(self.database).call(name, request))[-1]))

    def export(self):
        return self.ask("records/export")["text"]

    def take(self, text):
        return self.ask("records/import", text=text)["summary"]


def after(moves, action):
    if isinstance(action, int):
        return [*moves, action]
    return {"undo": moves[:-1], "choose": moves}.get(action, [])


def moves_of(actions):
    moves = []
    for action, _ in actions:
        moves = after(moves, action)
    return moves


class World:
    def __init__(self, seed, stack):
        self.dice, self.stack = random.Random(seed), stack
        self.now = datetime(2027, 2, 1, 23, 59).timestamp()
        self.devices = {name: Device(stack) for name in ("desktop", "phone")}
        self.node = stack.enter_context(
            subprocess.Popen(
                ["node", Path(__file__).parents[1] / "js/tabs.js"],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                text=True,
            )
        )
        self.tabs, self.calls, self.made = {}, [], []
        self.days = {}  # of the daily boards, by code
        self.boards = defaultdict(lambda: [[]])  # by code, the moves that somebody has played

    def tell(self, name, tab, **fields):
        print(
            json.dumps({"name": name, "tab": tab, "now": self.now, **fields}), file=self.node.stdin
        )
        self.node.stdin.flush()
        told = json.loads(self.node.stdout.readline())
        self.tabs = told["tabs"]
        self.calls += told["calls"]
        for shown in self.tabs.values():
            assert shown["moves"] in self.boards[shown["code"]], "nobody played this board"

    def step(self):
        self.now += 1
        tab = self.dice.choice(list(TABS))
        if tab not in self.tabs:
            return self.open(tab)
        weights = {
            self.press: 10,
            self.take_back: 4,
            self.finish: 1.5,
            self.choose: 1,
            self.close: 1.5,
            self.answer: 12,
            self.stall: 1,
            self.carry: 1,
            self.use_solver: 0.3,
            lambda tab: self.tell("hear", tab): 4,
            lambda tab: self.tell("focus", tab): 2,
        }
        return self.dice.choices(list(weights), list(weights.values()))[0](tab)

    def open(self, tab, layout=None):
        device, today = self.devices[TABS[tab]], date.fromtimestamp(self.now)
        request = {"code": (layout or LAYOUT).code}
        if not layout and self.dice.random() < 0.4:
            request = {"daily": True, "today": str(today)}
            self.days[dealer.daily(today).code] = today
        if layout or not device.is_stalled:
            opening = device.ask("round/start", **request)
        elif device.has_snapshot and self.dice.random() < 0.5:
            opening = None
        else:  # as it comes with a site, knowing nothing of the records
            opening = Device(self.stack).ask("round/start", **request)
            opening["standing"]["id"] = None
        device.has_snapshot = True
        self.tell("open", tab, device=TABS[tab], opening=opening)

    def close(self, tab):
        """A call that was on its way may still reach the records, but its reply is lost."""
        for call in [call for call in self.calls if call["tab"] == tab]:
            self.calls.remove(call)
            if self.dice.random() < 0.5:
                self.devices[TABS[tab]].ask(call["call"], **call["request"])
        self.tell("close", tab)

    def make(self, tab, action):
        shown = self.tabs[tab]
        if shown["isOver"]:
            self.tell("hear", tab)
            self.tell("again", tab)
            assert not self.tabs[tab]["moves"]
            return
        self.now += 1
        code, moves = shown["code"], after(shown["moves"], action)
        self.boards[code].append(moves)
        is_finish = Round.replayed(unlit.parse(code), moves).is_finished
        self.made.append(Made(code, self.now, shown["moves"], is_finish))
        self.tell("make", tab, action=action)
        assert (self.tabs[tab]["moves"], self.tabs[tab]["isOver"]) == (moves, is_finish)

    def press(self, tab):
        self.make(tab, self.dice.randrange(9))

    def take_back(self, tab):
        self.make(
            tab, self.dice.choice(["undo", "undo", "restart", *self.tabs[tab]["undone"][-1:]])
        )

    def finish(self, tab):
        shown = self.tabs[tab]
        for move in shortest(Round.replayed(unlit.parse(shown["code"]), shown["moves"]).board):
            self.make(tab, move)

    def choose(self, tab):
        if self.tabs[tab]["branches"]:
            self.tell("choose", tab)

    def use_solver(self, tab):
        rounds.show(self.devices[TABS[tab]].database, unlit.parse(self.tabs[tab]["code"]))

    def stall(self, tab):
        self.devices[TABS[tab]].is_stalled ^= True

    def answer(self, _tab=None):
        due = [call for call in self.calls if not self.devices[TABS[call["tab"]]].is_stalled]
        if due:
            self.calls.remove(call := self.dice.choice(due))
            answer = self.devices[TABS[call["tab"]]].ask(call["call"], **call["request"])
            self.tell("reply", call["tab"], number=call["number"], answer=answer)

    def carry(self, tab):
        """Merging is the same in either direction, and a second merge changes nothing."""
        target = self.devices[TABS[tab]]
        (source,) = (device for device in self.devices.values() if device is not target)
        here, there, mirror = target.export(), source.export(), Device(self.stack)
        target.take(there)
        mirror.take(there)
        mirror.take(here)
        merged = target.export()
        assert mirror.export() == merged
        assert target.take(there).startswith("Nothing new")
        assert target.export() == merged

    def settle(self):
        for device in self.devices.values():
            device.is_stalled = False
        for _ in range(200):
            self.answer()
        assert not self.calls, "the tabs never stop calling"


def check_records(world, device):
    exported = json.loads(device.export())
    for made in world.made:
        found = [
            (one["actions"], [moment for _, moment in one["actions"]])
            for one in exported["rounds"]
            if one["code"] == made.code
        ]
        found = [(actions, times) for actions, times in found if made.time in times]
        assert found, "an action is lost"
        for actions, times in found:
            assert times.count(made.time) == 1
            assert moves_of(actions[: times.index(made.time)]) == made.before
    finishes = [made for made in world.made if made.is_finish]
    counted = [(one.code, one.finished) for one in history.every_round(device.database)]
    assert counted == [(made.code, made.time) for made in finishes]
    assert sum(size.rounds for size in history.summaries(device.database)) == len(finishes)
    on_time = {
        str(date.fromtimestamp(made.time))
        for made in finishes
        if world.days.get(made.code) == date.fromtimestamp(made.time)
    }
    assert {daily["day"] for daily in exported["dailies"] if daily["on_time"]} == on_time


def check_offers(world, tab):
    """Whatever is unfinished is in the round that a link opens, or is offered beside it."""
    exported = json.loads(world.devices[TABS[tab]].export())["rounds"]
    for code in sorted({made.code for made in world.made}):
        world.close(tab)
        world.open(tab, unlit.parse(code))
        world.settle()
        shown = world.tabs[tab]
        offered = [branch["touched"] for branch in shown["branches"]]
        for one in exported:
            if one["code"] == code and not one["finished"]:
                is_in_round = shown["moves"][: len(one["moves"])] == one["moves"]
                assert is_in_round != (one["touched"] in offered)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(8))
def test_no_action_is_lost_doubled_misplaced_or_misdated(seed, monkeypatch):
    with ExitStack() as stack:
        world = World(seed, stack)
        monkeypatch.setattr(time, "time", lambda: world.now)
        for _ in range(STEPS):
            world.step()
        for tab in sorted(TABS.keys() - world.tabs.keys()):
            world.open(tab, LAYOUT)  # any page sends what closed tabs have left
        for tab in TABS:
            world.tell("hear", tab)
        world.settle()
        assert all(shown["isSaved"] for shown in world.tabs.values())
        world.carry("desktop 1")
        world.carry("phone 1")
        for tab in ("desktop 1", "phone 1"):
            check_records(world, world.devices[TABS[tab]])
            check_offers(world, tab)
