"""What a release offered to programs: names, arguments, options, JSON keys and addresses.

Each `interface-COMMIT.json` was recorded from that release. Later ones may only add to it.
A request's `reply` shows the keys that it must have, and `same` the values, by their paths.
"""

import inspect
import json
import re
import shlex
from functools import reduce
from operator import getitem
from pathlib import Path

import pytest

import unlit

RELEASES = [
    json.loads(path.read_text("utf-8")) for path in Path(__file__).parent.glob("interface-*.json")
]


def pinned(section):
    cases = [case for release in RELEASES for case in release[section]]
    assert cases
    return cases


def evaluate(expression):
    return eval(expression, {name: getattr(unlit, name) for name in unlit.__all__})


def check_keys(reply, expected, where):
    """The same kinds of value under the same keys. A list is judged by its first item."""
    if expected is None:
        return
    assert type(reply) is type(expected), where
    if isinstance(expected, dict):
        for key, value in expected.items():
            assert key in reply, f"{where}.{key}"
            check_keys(reply[key], value, f"{where}.{key}")
    elif isinstance(expected, list) and expected:
        check_keys(reply[0], expected[0], f"{where}[0]")


@pytest.mark.parametrize("case", pinned("functions"), ids=lambda case: case["name"])
def test_functions_keep_their_arguments(case):
    signature = inspect.signature(evaluate(case["name"]))
    signature.bind(*case["required"])
    by_position = signature.bind(*case["positional"])
    assert list(by_position.arguments) == case["positional"]
    signature.bind(**dict.fromkeys(case["positional"] + case["keywords"]))


@pytest.mark.parametrize("case", pinned("values"), ids=lambda case: case["expression"][:60])
def test_expressions_keep_their_values(case):
    assert repr(evaluate(case["expression"])) == case["repr"]


@pytest.mark.parametrize("case", pinned("errors"), ids=lambda case: case["error"])
def test_errors_keep_their_kinds_and_fields(case):
    with pytest.raises(evaluate(case["error"])) as raised:
        evaluate(case["expression"])
    assert all(isinstance(raised.value, evaluate(kind)) for kind in case["kinds"])
    assert {name: repr(getattr(raised.value, name)) for name in case["fields"]} == case["fields"]


def test_progress_keeps_its_fields():
    def stop(progress):
        assert progress.best.board.press(progress.best.presses).is_solved
        assert progress.elapsed > 0
        assert progress.remaining > 0
        assert progress.stage
        raise KeyboardInterrupt

    with pytest.raises(unlit.Interrupted) as raised:
        unlit.solve(unlit.deal(unlit.Rules.grid(123), seed=1), progress=stop)
    assert not raised.value.solution.minimal


@pytest.mark.parametrize("case", pinned("options"), ids=lambda case: case["command"])
def test_commands_keep_their_options(run, case):
    listed = re.findall(r"--[a-z-]+", run(*case["command"].split(), "--help").out)
    assert set(listed) >= set(case["options"])


@pytest.mark.parametrize("case", pinned("commands"), ids=lambda case: case["command"][:60])
def test_commands_keep_their_json_and_their_status(run, case):
    result = run(*shlex.split(case["command"]), stdin=case["stdin"])
    assert result.status == case["status"]
    records = [json.loads(line) for line in result.out.splitlines()]
    for record, expected in zip(records, case["records"], strict=True):
        assert record.keys() >= expected.keys()
        for key in expected.keys() - {"error"}:  # the wording of a message is not promised
            assert expected[key] is None or record[key] == expected[key], key


@pytest.mark.parametrize("release", RELEASES, ids=lambda release: release["commit"])
def test_pages_and_routes_keep_answering(server, run, release):
    for path in release["pages"]:
        with server.request("GET", path) as response:
            assert (response.status, b"<html" in response.read()) == (200, True), path
    open_round = None
    for case in release["requests"]:
        request = case["request"] | ({"round": open_round} if "round" in case["request"] else {})
        reply = server.call(case["route"], **request)
        check_keys(reply, case["reply"], case["route"])
        for path, value in case.get("same", {}).items():
            assert reduce(getitem, path.split("."), reply) == value, (case["request"], path)
        if case["route"] == "round/start":
            open_round = reply["standing"]["id"]
    (record,) = map(json.loads, run("records", "--json").out.splitlines())
    check_keys(record, release["record"], "records")
    assert record.items() >= (release["record"] | {"finished": record["finished"]}).items()
