"""`unlit analyze` over a family: a range of sizes, or a file of graphs."""

import io
import json
import re
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import nullcontext
from dataclasses import replace
from math import log10
from pathlib import Path
from typing import Any, cast

from unlit.cli import arguments
from unlit.cli.terminal import complain, say, say_json
from unlit.engine.analyze import Analysis, analyze
from unlit.engine.vectors import space_of
from unlit.formats.options import Options
from unlit.model import patterns
from unlit.model.answers import Undecided
from unlit.model.errors import BadInput
from unlit.model.phrases import quoted
from unlit.model.rules import Rules
from unlit.model.surfaces import Size

_SIDE = re.compile(r" *([0-9]{1,9})(?: *- *([0-9]{1,9}))? *")
_CHUNK = 2**18  # bytes
_MOST_DIGITS = 1000  # of a number of solutions


def is_range(size: str | None) -> bool:
    return "-" in (size or "")


def of_sizes(given: dict[str, Any], time_limit: float, is_tally: bool, as_json: bool) -> None:
    sides = _sides(given["size"])
    options = arguments.options_from(given | {"size": None})
    largest = _rules(options, tuple(side[-1] for side in sides))  # so that a limit is met at once
    if obstacle := _why_no_nullity(largest):
        if is_tally:
            raise BadInput(f"there is nothing to tally, since {obstacle}")
        complain(f"note: {obstacle}")
    sizes: Iterable[Size] = zip(sides[0])
    if len(sides) == 2:
        sizes = ((rows, columns) for rows in sides[0] for columns in sides[1])
    analysed = ((size, _analysis(options, size, time_limit)) for size in sizes)
    if is_tally:
        counts = Counter(facts.nullity or 0 for _, facts in analysed)
        _say_tally([counts[nullity] for nullity in range(max(counts) + 1)], as_json)
        return
    for size, facts in analysed:
        record = _record(size, facts)
        if as_json:
            say_json(record)
        else:
            name = record.pop("size")
            words = (f"{key} {'-' if value is None else value}" for key, value in record.items())
            say(" ".join([str(name), *words]))


def _sides(text: str) -> list[range]:
    matches = [_SIDE.fullmatch(side) for side in re.split("[xX×]", text)]
    sides = [range(int(side[1]), int(side[2] or side[1]) + 1) for side in matches if side]
    if len(sides) != len(matches) or len(sides) > 2 or not all(sides):
        raise BadInput(f"a range of sizes is LOW-HIGH, as in 1-200 or 5x1-20, not {quoted(text)}")
    return sides


def _name(size: Size) -> str:
    return "x".join(map(str, size))


def _rules(options: Options, size: Size) -> Rules:
    try:
        return replace(options, size=size).build()
    except BadInput as error:
        error.cause = f"at size {_name(size)}: {error.cause}"
        raise


def _analysis(options: Options, size: Size, time_limit: float) -> Analysis:
    try:
        return analyze(_rules(options, size), time_limit=time_limit)
    except Undecided as error:
        raise Undecided(f"at size {_name(size)}: {error}") from None


def _why_no_nullity(rules: Rules) -> str | None:
    if rules.is_ordered:
        return f"rank and nullity have no meaning in the mode {rules.mode}"
    if not space_of(rules.states).is_field:
        return f"rank and nullity have no meaning for {rules.states} states, which is not prime"
    return None


def _record(size: Size, facts: Analysis) -> dict[str, object]:
    name = size[0] if len(size) == 1 else _name(size)
    record: dict[str, object] = {"size": name, "rank": facts.rank, "nullity": facts.nullity}
    if facts.nullity is None and (solutions := facts.solutions_per_board):
        record["solutions_per_board"] = solutions if log10(solutions) < _MOST_DIGITS else None
    return record


def of_graphs(file: str, given: dict[str, Any], is_tally: bool, as_json: bool) -> None:
    from unlit.sweeps import Sweep, tally  # which loads NumPy

    said = {key: value for key, value in given.items() if value is not None and value is not False}
    if others := sorted(said.keys() - {"pattern", "states"}):
        option = others[0].replace("_", "-")
        raise BadInput(f"--{option} does not apply to --graphs; --pattern and --states do")
    pattern = patterns.normalise(said.get("pattern", "plus"), seed=0)
    if pattern not in ("plus", "neighbours"):
        raise BadInput(f"a graph's pattern is plus or neighbours, not {quoted(said['pattern'])}")
    sweep = Sweep(said.get("states", 2), include_self=pattern == "plus")
    batches = sweep.of_file(_chunks(file, may_wait=is_tally))
    if is_tally:
        _say_tally(tally(batches), as_json)
        return
    for batch in batches:
        if as_json:
            lines = [json.dumps({"graph": g, "rank": r, "nullity": n}) for g, r, n in batch.each()]
        else:
            lines = [f"{graph} rank {r} nullity {n}" for graph, r, n in batch.each()]
        if lines:
            say("\n".join(lines))


def _chunks(file: str, may_wait: bool) -> Iterator[bytes]:
    """Whole chunks are less work, but keep the answers to a slow program's lines waiting."""
    with nullcontext(sys.stdin.buffer) if file == "-" else Path(file).open("rb") as opened:
        stream = cast(io.BufferedReader, opened)
        while chunk := stream.read(_CHUNK) if may_wait else stream.read1(_CHUNK):
            yield chunk


def _say_tally(counts: list[int], as_json: bool) -> None:
    if as_json:
        say_json({"by_nullity": counts})
    elif counts:
        say(*(f"nullity {nullity}: {count}" for nullity, count in enumerate(counts)))
    else:
        complain("note: there were no graphs")
