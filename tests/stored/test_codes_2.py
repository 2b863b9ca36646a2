"""Seeded deals and `u2-` codes under the rules that only version 2 can hold."""

import json
from pathlib import Path

import pytest

import unlit

LINES = Path(__file__).with_name("deals-u2.jsonl").read_text("utf-8").splitlines()


@pytest.mark.parametrize("dealt", [json.loads(line) for line in LINES], ids=range(len(LINES)))
def test_seeds_and_codes_keep_their_meaning(dealt):
    rules = eval(dealt["rules"], vars(unlit))
    board = unlit.Board(rules, dealt["board"])
    assert unlit.deal(rules, par=dealt["par"], seed=1) == board
    assert (unlit.parse(dealt["code"]), board.code) == (board, dealt["code"])


def test_a_code_keeps_the_turn():
    board = unlit.Board(unlit.Rules.grid(1, 3, mode="toggle"), "#.#", turn=1)
    assert unlit.parse("u2-aaaqgbqyorxwoz3mmudqcafapska") == board


WALKS = Path(__file__).with_name("deals-walk.jsonl").read_text("utf-8").splitlines()


@pytest.mark.parametrize("dealt", [json.loads(line) for line in WALKS], ids=range(len(WALKS)))
def test_seeds_and_codes_of_walks_keep_their_meaning(dealt):
    test_seeds_and_codes_keep_their_meaning(dealt)


def test_the_pattern_self_keeps_the_code_that_it_had_as_a_drawing():
    board = unlit.Board(unlit.Rules.grid(2, pattern="self"), "#./.#")
    assert board.code == "u1-babaebieeoaeakdu"
