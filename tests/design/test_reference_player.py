"""The logic of examples/player.html, run by Node.js over exports and compared with the engine."""

import json
import random
import re
import subprocess
from pathlib import Path

import pytest

import unlit
from unlit import Pack, Rules
from unlit.game.levels import SHIPPED

ROOT = Path(__file__).parents[2]
LOGIC = re.search(
    r'<script id="logic">(.*?)</script>', (ROOT / "examples/player.html").read_text("utf-8"), re.S
)[1]
# For each level: make the moves given, then follow the hints to the end.
DRIVER = """
const { pack, openings } = JSON.parse(require("fs").readFileSync(0, "utf8"));
const played = openings.map((opening, index) => {
  const level = levelOf(pack, index);
  const made = [];
  let lights = statesOf(level, level.board);
  for (let move; made.length < opening.length || !isSolved(level, lights, made); made.push(move)) {
    move = opening[made.length] ?? hintFor(level, lights, made);
    lights = pressed(level, lights, made, move);
    if (made.length > 999) throw new Error(`level ${index + 1} does not end`);
  }
  return made.slice(opening.length);
});
console.log(JSON.stringify(played));
"""
OTHERS = [
    Rules.grid(2, 3, symbols="red,green,blue", two_way=True, holes=["A1"]),
    Rules.grid(2, states=12, two_way=True),
    Rules.grid(3, symbols="🌑🌕", locked="B2", goal="🌕?🌑/???/🌑🌑🌕"),
    Rules.from_wiring({"3": ["a"], "1": ["a", "b"], "2": {"b": -1}, "constructor": []}, states=3),
    Rules.from_wiring({"a": {"x": 1, "y": -1}, "b": ["y"]}, states=4, two_way=True, mode="bounded"),
    Rules.grid(3, states=3, goal="same"),
    Rules.grid(3, mode="walk", at="A1", exit="C3"),
]


def check_hints(pack):
    """Gives how many levels had hints. The others follow their stored solution from the start."""
    export, rng, openings = json.loads(pack.to_json()), random.Random(1), []
    for level, table in zip(pack, export["levels"], strict=True):
        has_hints = not {"hints", "hints_from"}.isdisjoint(export | table)
        openings.append(rng.choices(level.board.legal_moves, k=6) if has_hints else [])
    request = json.dumps({"pack": export, "openings": openings})
    reply = subprocess.check_output(["node", "-e", LOGIC + DRIVER], input=request, text=True)
    for level, opening, moves in zip(pack, openings, json.loads(reply), strict=True):
        position = level.board.press(*opening)
        assert position.press(*moves).is_solved
        assert len(moves) == unlit.solve(position).count
    return sum(map(bool, openings))


@pytest.mark.parametrize("name", SHIPPED)
@pytest.mark.slow
def test_it_plays_a_shipped_pack_with_shortest_hints(name):
    pack = Pack.read(ROOT / "src/unlit/game/packs" / f"{name}.toml")
    assert check_hints(pack) > len(pack) / 2 or pack[0].board.rules.is_ordered


def test_it_plays_the_rules_that_no_shipped_pack_has():
    assert check_hints(Pack(unlit.deal(rules, seed=1) for rules in OTHERS + OTHERS[1:3])) == 6


@pytest.mark.parametrize(
    "rules",
    [
        Rules.grid(3, mode="walk", at="A1", once=True, goal="?../.?./..."),
        Rules.hexagon(2, mode="walk", holes=["B2"], locked="C1"),
        Rules.cube(1, mode="walk", once=True, goal="on"),
        Rules.grid(3, mode="toggle"),
        Rules.grid(2, states=4, two_way=True, mode="bounded"),
    ],
    ids=lambda rules: rules.mode,
)
def test_it_allows_the_moves_that_the_engine_does(rules):
    rng, boards, made = random.Random(1), [unlit.deal(rules, seed=1)], []
    while len(made) < 12 and boards[-1].legal_moves:
        made.append(rng.choice(boards[-1].legal_moves))
        boards.append(boards[-1].press(made[-1]))
    script = """
    const { pack, made, tried } = JSON.parse(require("fs").readFileSync(0, "utf8"));
    const level = levelOf(pack, 0);
    let lights = statesOf(level, level.board);
    console.log(JSON.stringify([...made, null].map((next, count) => {
      const legal = tried.filter((move) => pressed(level, lights, made.slice(0, count), move));
      lights = next && pressed(level, lights, made.slice(0, count), next);
      return legal;
    })));
    """
    tried = [[button, way] for button in rules.buttons for way in rules.directions]
    request = {"pack": json.loads(Pack(boards[:1]).to_json()), "made": made, "tried": tried}
    reply = subprocess.check_output(
        ["node", "-e", LOGIC + script], input=json.dumps(request).encode()
    )
    assert json.loads(reply) == [list(map(list, board.legal_moves)) for board in boards]
