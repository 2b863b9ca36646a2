"""How many pictures in a labelled folder are read exactly. docs/vision.md describes the folder.

python benchmarks/pictures.py FOLDER [--corners FILE]
"""

import argparse
import json
from collections import Counter
from math import dist
from pathlib import Path
from random import Random
from typing import Any

from unlit import Board
from unlit.formats.options import Options
from unlit.formats.reader import read_text

HAND = 0.08  # of a cell: how far each way a corner is moved, since nobody gives them exactly
OUTCOMES = ("Exact", "Refused", "Wrong, with a note", "Wrong, with no doubt")
HELPS = ("None", "The size", "The size and the corners")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--corners", type=Path, help="JSON: eight numbers for each file's name")
    arguments = parser.parse_args()
    lines = (arguments.folder / "labels.jsonl").read_text("utf-8").splitlines()
    labels = [json.loads(line) for line in lines if line.strip()]
    corners = json.loads(arguments.corners.read_text("utf-8")) if arguments.corners else {}

    misses = []
    print(f"| Help | Pictures | {' | '.join(OUTCOMES)} |\n|---|---|{'---|' * len(OUTCOMES)}")
    for given in HELPS:
        counts: Counter[str] = Counter()
        for label in labels:
            options = options_for(label, given, label.get("corners", corners.get(label["file"])))
            if options is None:
                continue
            data = (arguments.folder / label["file"]).read_bytes()
            outcome, detail = outcome_of(data, options, label["board"])
            counts[outcome] += 1
            if outcome != "Exact":
                misses.append(f"- {given}: {label['file']}: {outcome}: {detail}")
        figures = " | ".join(str(counts[outcome]) for outcome in OUTCOMES)
        print(f"| {given} | {counts.total()} | {figures} |", flush=True)
    print("", *misses, sep="\n")


def options_for(label: dict[str, Any], given: str, corners: list[float] | None) -> Options | None:
    """The number of states is a rule of the puzzle, so it is always given if it is not 2."""
    rows = label["board"].split("/")
    size = len(rows), len(rows[0])
    highest = max(int(symbol) for symbol in label["board"] if symbol.isdigit())
    states = highest + 1 if highest > 1 else None
    if given == "None":
        return Options(states=states)
    if given == "The size":
        return Options(states=states, size=size)
    if corners is None:
        return None
    random, reach = Random(label["file"]), HAND * dist(corners[:2], corners[2:4]) / size[1]
    rough = [coordinate + random.uniform(-reach, reach) for coordinate in corners]
    return Options(states=states, size=size, corners=rough)


def outcome_of(data: bytes, options: Options, wanted: str) -> tuple[str, str]:
    [entry] = read_text(data, options)
    if not isinstance(entry.board, Board):
        return "Refused", entry.board.cause
    read = entry.board.lights.draw("/").replace(".", "0").replace("#", "1")
    if in_order_seen(read) == in_order_seen(wanted):
        return "Exact", read
    return "Wrong, with a note" if entry.doubts else "Wrong, with no doubt", read


def in_order_seen(board: str) -> str:
    """Renumbers the states as they first come, so that it does not matter which look is lit."""
    seen = "".join(dict.fromkeys(filter(str.isdigit, board)))
    return board.translate(str.maketrans(seen, "0123456789"[: len(seen)]))


if __name__ == "__main__":
    main()
