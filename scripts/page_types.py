"""Writes the types of the app's calls for `tsc`, from their Python annotations.

`npm run check` runs this first, so the pages are always checked against today's Python.
"""

import json
from collections.abc import Generator
from pathlib import Path
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints, is_typeddict

from unlit.app import CALLS
from unlit.app.calls import Call, keys_of
from unlit.app.forms import RuleTable
from unlit.app.prepared import CommonRules, LevelsFile, PreparedDaily, PreparedIndex

OUTPUT = Path(__file__).parents[1] / ".types/calls.d.ts"
PLAIN = {
    str: "string",
    int: "number",
    float: "number",
    bool: "boolean",
    NoneType: "null",
    Any: "any",
}

BY_NO_CALL = (RuleTable, PreparedIndex, LevelsFile, CommonRules, PreparedDaily)

named: dict[str, Any] = {kind.__name__: kind for kind in BY_NO_CALL}


def spelt(kind: Any) -> str:
    origin, parts = get_origin(kind), get_args(kind)
    if is_typeddict(kind):
        if named.setdefault(kind.__name__, kind) is not kind:
            raise SystemExit(f"two types of the app are named {kind.__name__}")
        return kind.__name__
    if origin in (Union, UnionType):
        return " | ".join(map(spelt, parts))
    if origin is Literal:
        return " | ".join(map(json.dumps, parts))
    if origin is list or (origin is tuple and parts[-1] is ...):
        return f"Array<{spelt(parts[0])}>"
    if origin is tuple:
        return f"[{', '.join(map(spelt, parts))}]"
    if origin is dict:
        return f"Record<string, {spelt(parts[1])}>"
    return PLAIN[kind]


def spelt_keys(described: Any) -> str:
    types, required = keys_of(described)
    keys = [f"{key}{'' if key in required else '?'}: {spelt(types[key])}" for key in types]
    return f"{{ {'; '.join(keys)} }}" if keys else "Record<string, never>"


def spelt_call(call: Call) -> str:
    answer = progress = get_type_hints(call)["return"]
    if get_origin(answer) is Generator:
        progress, _, answer = get_args(answer)
    replies = f"progress: {spelt(progress)}; answer: {spelt(answer)}"
    return f"{{ request: {spelt_keys(call)}; {replies} }}"


def main() -> None:
    calls = [f'  "{name}": {spelt_call(call)};' for name, call in CALLS.items()]
    declared: dict[str, str] = {}
    while waiting := [name for name in named if name not in declared]:
        declared |= {name: f"type {name} = {spelt_keys(named[name])};" for name in waiting}
    OUTPUT.parent.mkdir(exist_ok=True)
    OUTPUT.write_text("\n".join(["type Calls = {", *calls, "};", *declared.values(), ""]))


main()
