import json
import re
from importlib.resources import files

import pytest

from unlit.engine.design.symmetry import fingerprint
from unlit.game import dealer
from unlit.game.levels import SHIPPED, shipped
from unlit.pack import Pack

FOLDER = files("unlit.game") / "packs"
THEMED = [shipped(name) for name in SHIPPED if name != "ladder"]


def test_every_file_is_on_the_shelf():
    assert {path.name for path in FOLDER.iterdir()} == {f"{name}.toml" for name in SHIPPED}


@pytest.mark.parametrize("name", SHIPPED)
@pytest.mark.slow
def test_each_pack_passes_its_check(run, name):
    result = run("check", FOLDER / f"{name}.toml", "--json")
    records = [json.loads(line) for line in result.out.splitlines()]
    assert (result.status, result.err) == (0, "")
    assert [record["par"] for record in records] == [level.par for level in shipped(name).levels]


@pytest.mark.parametrize("name", SHIPPED)
def test_each_code_is_that_of_the_board_beside_it(name):
    text = (FOLDER / f"{name}.toml").read_text("utf-8")
    drawn = Pack.read(re.sub("(?m)^code = .*", "", text))
    assert [level.board.code for level in drawn] == shipped(name).codes


@pytest.mark.parametrize("pack", THEMED, ids=lambda pack: pack.id)
def test_each_themed_pack_teaches_and_then_rises(pack):
    pars = [level.par for level in pack.levels]
    assert pars == sorted(pars)
    assert pack.note
    assert pack.levels[0].note
    assert len({level.title for level in pack.levels} - {None}) == len(pack.levels)
    assert not any(dealer.obstacle(level.layout.rules) for level in pack.levels)


def test_no_puzzle_is_in_two_packs():
    boards = [level.layout for name in SHIPPED for level in shipped(name).levels]
    assert len(set(map(fingerprint, boards))) == len(boards) >= 60 + 120
