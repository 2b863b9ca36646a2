"""The options that commands share."""

import math
import os
import re
from collections.abc import Callable
from dataclasses import replace
from typing import Any, TypeVar

import click

from unlit.cli.sources import entries, is_coded, is_file
from unlit.cli.terminal import complain
from unlit.engine.watch import TIME_LIMIT
from unlit.formats.options import FORMATS, Options
from unlit.formats.reader import read_goal
from unlit.model import patterns
from unlit.model.catalogue import HANDHELDS
from unlit.model.errors import BadInput, ParseError, unknown
from unlit.model.option_table import OPTIONS
from unlit.model.rules import GOALS, Rules

Command = TypeVar("Command", bound=Callable[..., Any])

_RULE_OPTIONS = [
    click.option(
        f"--{option.key.replace('_', '-')}",
        type=None if option.types[0] is bool else option.types[0],  # or Click 8.2.0 drops the flag
        is_flag=option.types[0] is bool,
        metavar=option.placeholder,
        help=option.help,
    )
    for option in OPTIONS
]
_INPUT_OPTIONS = [
    click.option(
        "--lit",
        metavar="SYMBOLS",
        help="The lit symbol, where that is not plain. For a picture, bright or dark.",
    ),
    click.option(
        "--corners", metavar="X,Y,X,Y,X,Y,X,Y", help="The board's corners in a picture, in pixels."
    ),
    click.option(
        "--looks",
        metavar="STATE,...",
        help="What each look in a picture is, darkest first: a state, or _ for a missing cell.",
    ),
    click.option("--format", type=click.Choice(FORMATS), help="By default, as the input looks."),
    click.option("--encoding", metavar="NAME", help="If not UTF-8, UTF-16 or Windows-1252."),
]

json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object a line.")


def rule_options(command: Command) -> Command:
    for option in reversed(_RULE_OPTIONS):
        command = option(command)
    return command


def input_options(command: Command) -> Command:
    for option in reversed(_INPUT_OPTIONS):
        command = option(command)
    return command


def time_limit_option(default: float = TIME_LIMIT) -> Callable[[Command], Command]:
    def check(_: click.Context, __: click.Parameter, seconds: float) -> float:
        if math.isnan(seconds) or seconds < 0:
            raise click.BadParameter("it must be 0 or more seconds")
        return seconds

    text = f"For each board; 0 means no limit.  [default: {default:g}]"
    return click.option(
        "--time-limit", type=float, default=default, metavar="SECONDS", callback=check, help=text
    )


def options_from(given: dict[str, Any], may_roll: bool = False) -> Options:
    """With `may_roll`, a random pattern that has no seed gets a fresh one."""
    said = {name: value for name, value in given.items() if value is not None}
    seed, goal = said.get("seed"), said.get("goal")
    if said.get("pattern", "").strip().lower() == "random":
        if seed is None and not may_roll:
            raise BadInput("--pattern random needs --seed")
        said["seed"] = (
            int.from_bytes(os.urandom(4)) if seed is None else seed % (patterns.MAX_SEED + 1)
        )
    if "rules" in said:
        said["rules"] = _rules(said["rules"])
    options = Options.parsed(said)
    if goal is None:
        return options
    if goal.lower() not in GOALS and is_file(goal):
        with open(goal, "rb") as stream:
            return replace(options, goal=read_goal(stream, options, goal))
    return replace(options, goal=read_goal(goal, options))


def _rules(text: str) -> Rules:
    if text.lower() in HANDHELDS:
        return Rules.named(text)
    if not (is_file(text) or is_coded(text) or re.search(r"[./\\]", text)):
        raise BadInput(unknown("rules", text, HANDHELDS) + ", or give a file or a code")
    entry = next(entries(text, Options()))
    if isinstance(entry.board, BadInput):
        raise ParseError.of(entry.board, within="--rules")
    for basis in entry.doubts if entry.tries else ():  # every verdict will rest on it
        complain(f"note: {basis}")
    return entry.board.rules
