"""What a call is: how its request is read, and how its error reaches a page.

A call is a function. Its first parameter is the `Context`, and the others are the keys of its
request, which is checked against their types. It returns its answer. One that takes a while is a
generator, and yields a reply wherever it may be paused. `scripts/page_types.py` gives these same
types to the pages.
"""

import base64
import json
import traceback
from collections.abc import Callable, Generator, Mapping
from dataclasses import dataclass
from functools import cache
from inspect import signature
from types import NoneType, UnionType
from typing import (
    Any,
    Literal,
    NamedTuple,
    TypeAlias,
    TypedDict,
    TypeVar,
    Union,
    get_args,
    get_origin,
    get_type_hints,
    is_typeddict,
)

from unlit.formats import signatures
from unlit.game.database import Busy, Database
from unlit.game.levels import Shelf
from unlit.game.reports import Task, reporting
from unlit.game.rounds import NoSuchRound
from unlit.model import limits
from unlit.model.answers import Undecided
from unlit.model.errors import BadInput

T = TypeVar("T")
Call: TypeAlias = Callable[..., object]
Calls: TypeAlias = dict[str, Call]
Replies: TypeAlias = Generator[object, None, None]

MOST_BYTES = 2**23  # room for a photograph's pixels, or some 18,000 exported rounds

_KINDS = {
    str: "text",
    int: "a whole number",
    float: "a number",
    bool: "true or false",
    list: "a list",
}
_ERROR_FIELDS = ("line", "column", "option", "symbols")
_CONTROLS = {"states": "in the States box", "size": "in the Rows and Columns boxes"}


@dataclass(frozen=True)
class Context:
    """What the host has given the app."""

    database: Database
    shelf: Shelf


class Working(TypedDict):
    """The reply while the answer is not ready."""

    working: bool


Slow: TypeAlias = Generator[Working, None, T]


def working(task: Task[T]) -> Slow[T]:
    return reporting(Working(working=True), task)


def parse_request(text: str | bytes) -> object:
    limits.check(len(text), MOST_BYTES, "bytes in a request")
    try:
        request = json.loads(text)
        json.dumps(request, ensure_ascii=False).encode()  # half a surrogate pair is not text
    except (ValueError, RecursionError):
        raise BadInput("the request is not valid JSON") from None
    return request


class Keys(NamedTuple):
    types: dict[str, Any]
    required: frozenset[str]


@cache
def keys_of(described: Any) -> Keys:
    """Those of a `TypedDict`, or of a call's request."""
    types = get_type_hints(described)
    if is_typeddict(described):
        return Keys(types, described.__required_keys__)
    _context, *parameters = signature(described).parameters.values()
    required = frozenset(key.name for key in parameters if key.default is key.empty)
    return Keys({key.name: types[key.name] for key in parameters}, required)


def checked_request(call: Call, request: object) -> dict[str, Any]:
    if not isinstance(request, dict):
        raise BadInput("the request must be a JSON object")
    return _checked_object(request, keys_of(call))


def _checked_object(given: Mapping[str, object], keys: Keys) -> dict[str, Any]:
    """Null is as good as nothing. A key that is not known may be the page's own, and is left."""
    checked = {}
    for key, kind in keys.types.items():
        if given.get(key) is not None:
            checked[key] = _checked(given[key], kind, repr(key))
        elif key in keys.required:
            raise BadInput(f"{key!r} is missing")
    return checked


def _checked(value: Any, kind: Any, what: str) -> Any:
    for choice, origin, arguments in _choices(kind):
        if type(value) is choice or (choice is float and type(value) is int):
            return value
        if type(value) is list and origin is list:
            return [_checked(item, arguments[0], f"each of {what}") for item in value]
        if type(value) is dict and is_typeddict(choice):
            return _checked_object(value, keys_of(choice))
        if origin is Literal and value in arguments:
            return value
    words = [_in_words(choice) for choice, _, _ in _choices(kind) if choice is not NoneType]
    raise BadInput(f"{what} must be {' or '.join(words)}")


@cache  # a round's log has every one of its actions checked
def _choices(kind: Any) -> list[tuple[Any, Any, tuple[Any, ...]]]:
    """The types that a value may have, each with its origin and its arguments."""
    choices = get_args(kind) if get_origin(kind) in (Union, UnionType) else (kind,)
    return [(choice, get_origin(choice), get_args(choice)) for choice in choices]


def _in_words(kind: Any) -> str:
    if get_origin(kind) is Literal:
        return " or ".join(get_args(kind))
    return _KINDS.get(get_origin(kind) or kind, "an object")


def file_bytes(encoded: str, key: str = "data") -> bytes:
    try:
        return base64.b64decode(encoded, validate=True)
    except ValueError:
        raise BadInput(f"{key!r} must be in base64") from None


def file_of_boards(encoded: str) -> bytes:
    """A picture is refused: the site has no Pillow, so a page sends its pixels instead."""
    data = file_bytes(encoded)
    if signatures.is_picture(data):
        raise BadInput("this is a picture; choose it as one on the Solver page")
    return data


class NoSuchCall(BadInput):
    pass


class Refusal(NamedTuple):
    status: int  # as HTTP numbers them; a page tries again after 503
    body: dict[str, object]


def refusal(error: Exception) -> Refusal:
    """The message is in `error`, beside those of the error's fields that it has."""
    if isinstance(error, Busy):
        return Refusal(503, {"error": str(error)})
    if isinstance(error, NoSuchCall | NoSuchRound):
        return Refusal(404, {"error": str(error)})
    if isinstance(error, BadInput):
        fields = {name: getattr(error, name, None) for name in _ERROR_FIELDS}
        known = {name: value for name, value in fields.items() if value is not None}
        message = error.message(lambda option, _choices: _CONTROLS.get(option))
        return Refusal(400, {"error": message, **known})
    if isinstance(error, Undecided):
        return Refusal(400, {"error": str(error)})
    traceback.print_exception(error)
    return Refusal(500, {"error": "unlit has a bug; its terminal or console shows the details"})
