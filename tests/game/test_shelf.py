import json
from base64 import b64encode

import pytest

import unlit
from unlit.app import App
from unlit.cli.pack_files import offered
from unlit.game import rounds
from unlit.game.levels import MOST_ADDED, SHIPPED, Shelf, ladder, offered_ids
from unlit.model.errors import BadInput

from playing import HOUR, play, shortest


def pack_of(*boards, **top):
    return json.dumps(top | {"levels": [{"board": board} for board in boards]})


def add(ask, text, name="mine.json", encoding="utf-8"):
    return ask("levels/add", name=name, data=b64encode(text.encode(encoding)).decode())["pack"]


def test_a_pack_is_dealt_checked_opened_and_finished(run, database, tmp_path):
    path = tmp_path / "My pack.json"
    options = ["--size", "3x6", "--par", "2-4", "--distinct", "--symmetry", "mirror", "--count", 4]
    assert run("deal", *options, "--seed", 1, "--output", path).status == 0
    assert run("check", path).status == 0
    app = App(database, offered([path]))

    def ask(name, **request):
        reply = list(app.call(name, request))[-1]
        assert 'solution"' not in json.dumps(reply)
        return reply

    opening = ask("round/start", onward=True)
    for level in json.loads(path.read_text())["levels"]:
        names = [button["name"] for button in opening["puzzle"]["buttons"]]
        moves = [names.index(name) for name, _ in level["solution"]]
        assert ask("round/play", round=opening["standing"]["id"], token="t", moves=moves)["finish"]
        if code := opening["nextLevel"]:
            opening = ask("round/start", code=code, pack="my-pack")
    assert code is None
    finished = ask("levels", pack="my-pack")
    assert [level["standing"] for level in finished["levels"]] == ["par"] * 4
    assert (finished["pack"]["stars"], finished["onward"]) == (4, None)
    assert ask("levels/shelf")["onward"]["pack"] == "first-steps"


def test_the_map_shows_each_standing_and_counts_the_wait_down(ask, database, clock):
    at_par, clean, helped, starred = (level.layout for level in list(ladder().values())[3:7])
    play(database, shortest(at_par), at_par)
    play(database, [4, 4, *shortest(clean)], clean)
    rounds.show(database, helped)
    play(database, shortest(helped), helped)
    play(database, shortest(starred), starred)
    rounds.show(database, starred)

    def seen(key):
        return [level[key] for level in ask("levels")["levels"][2:7]]

    assert seen("standing") == ["unplayed", "par", "clean", "finished", "par"]
    assert seen("hoursToWait") == [0, 0, 0, 24, 0]
    assert ask("levels/shelf")["onward"]["pack"] == "ladder"
    clock.now += 23.5 * HOUR
    assert seen("hoursToWait") == [0, 0, 0, 1, 0]
    clock.now += HOUR
    assert seen("hoursToWait") == [0] * 5


def test_an_added_pack_shows_proven_pars_and_is_kept_once(ask):
    text = 'title = "Café"\n[[levels]]\nboard = "##/#."\npar = 99\n'
    pack = add(ask, text, "a.toml")
    assert add(ask, text, "b.toml", "utf-16") == pack
    assert [level["par"] for level in ask("levels", pack=pack)["levels"]] == [1]
    assert [pack["title"] for pack in ask("levels/shelf")["packs"][:2]] == ["Café", "First steps"]


def test_removing_a_pack_keeps_its_progress(ask, database):
    pack = add(ask, pack_of("###/.#."))
    play(database, [1], unlit.parse("###/.#."))
    ask("levels/remove", pack=pack)
    with pytest.raises(BadInput, match="no such pack"):
        ask("levels", pack=pack)
    assert ask("levels", pack=add(ask, pack_of("###/.#.")))["pack"]["stars"] == 1


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (pack_of("##/#.", "#."), "level 2 cannot be played. This board has no solution"),
        (pack_of("../.."), "level 1 cannot be played. This board is already solved"),
        (pack_of("/".join(["#" * 21] * 21)), "400 lights"),
        (pack_of("##", title="long" * 30), "characters in a title"),
        (pack_of(), "level"),
        ("", "no board"),
        ("GIF89a", "this is a picture"),
        ('{"format": "unlit records"}', "import it on the Records page"),
    ],
    ids=range(8),
)
def test_a_pack_that_cannot_be_played_is_not_added(ask, text, cause):
    with pytest.raises(BadInput, match=cause):
        add(ask, text)
    assert len(ask("levels/shelf")["packs"]) == len(SHIPPED)


def test_the_shelf_has_a_limit_and_survives_a_pack_that_is_damaged(ask, database):
    shelf = Shelf(database)
    for number in range(MOST_ADDED):
        shelf.add(f"{{damaged {number}")
    with pytest.raises(BadInput, match="remove one first"):
        add(ask, pack_of("##"))
    titles = [pack["title"] for pack in ask("levels/shelf")["packs"]]
    assert titles[: MOST_ADDED + 1] == ["A pack that cannot be read"] * MOST_ADDED + ["First steps"]


def test_a_layout_in_two_packs_leads_on_through_the_one_that_was_named(database):
    first, second = list(ladder())[:2]
    other = unlit.parse("###").code
    document = json.dumps({"levels": [{"code": code} for code in (first, other, first)]})
    shelf = Shelf(database, [document])
    assert shelf.locate(first, "ladder").next_code == second
    assert shelf.locate(first, "levels").next_code == other
    assert shelf.locate(other, "ladder").next_code is None
    assert shelf.locate(unlit.parse("##").code) is None


def test_offered_packs_get_ids_of_their_own():
    titles = ["My pack!", "My pack", "Ladder", "謎"]
    ids = offered_ids([pack_of("##", title=title) for title in titles])
    assert ids == ["my-pack", "my-pack-2", "ladder-2", "pack"]
