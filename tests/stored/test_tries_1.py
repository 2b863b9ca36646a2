"""A wiring file with tries, as first released."""

import json
from pathlib import Path


def test_it_keeps_its_answer(run):
    record = json.loads(run("solve", Path(__file__).with_name("tries-1.toml"), "--json").out)
    assert (record["board"], record["presses"]) == ("#../##.", {"left": 1, "right": 1})
