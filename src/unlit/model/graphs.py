"""A wiring as other libraries hold it: a graph, or a move matrix with a row for each light."""

from collections.abc import Iterable, Mapping, Sequence, Set, Sized
from numbers import Real
from typing import Any, TypeAlias

from unlit.model import limits
from unlit.model.cells import Name
from unlit.model.errors import BadInput, whole_number
from unlit.model.phrases import counted, quoted
from unlit.model.shapes import Shape, Wiring
from unlit.model.values import Array

Reach: TypeAlias = dict[Name, dict[Name, object]]

MOST_ENTRIES = 10**8  # those of a 100x100 grid, which take 800 MB


def reach_of(graph: Any) -> Reach:
    """For each node, the nodes that its edges lead to, each with the edge's weight or None."""
    if hasattr(graph, "adj"):
        return _from_neighbours(graph.adj)
    if isinstance(graph, Mapping) and not _is_keyed_by_edges(graph):
        return _from_neighbours(graph)
    if not _is_collection(graph):
        raise BadInput(f"a graph is a NetworkX graph, edges or neighbours, not {quoted(graph)}")
    reach: Reach = {}
    for edge in graph:
        if not _is_pair(edge):
            raise BadInput(f"an edge is a pair of nodes, not {quoted(edge)}")
        one, other = edge
        reach.setdefault(one, {})[other] = _weight_in(graph, edge)
        reach.setdefault(other, {})[one] = _weight_in(graph, edge)
    return reach


def _from_neighbours(graph: Mapping[Name, Any]) -> Reach:
    reach: Reach = {node: {} for node in graph}
    for node, neighbours in graph.items():
        if not _is_collection(neighbours):
            raise BadInput(f"the neighbours of {quoted(node)} must be a list of nodes")
        for neighbour in neighbours:
            reach[node][neighbour] = _weight_in(neighbours, neighbour)
            reach.setdefault(neighbour, {})
    return reach


def _weight_in(edges: object, edge: object) -> object:
    """Beside an edge may stand its weight, its attributes, or those of each parallel edge."""
    beside = edges[edge] if isinstance(edges, Mapping) else None
    if isinstance(beside, Mapping):
        parallel = [each for each in beside.values() if isinstance(each, Mapping)]
        if any("weight" in each for each in parallel):
            beside = sum(each.get("weight", 1) for each in parallel)
        elif "weight" in beside and not isinstance(beside["weight"], Real):
            return beside["weight"]
        else:
            beside = beside.get("weight")
    if not isinstance(beside, Real):
        return None
    return int(float(beside)) if float(beside).is_integer() else beside


def _is_keyed_by_edges(graph: Mapping[Any, Any]) -> bool:
    """As NetworkX's `edges` is. Nodes may be pairs too, but then they are each other's values."""
    if not all(map(_is_pair, graph)):
        return False
    listed = (item for value in graph.values() if _is_collection(value) for item in value)
    return not any(map(_is_pair, listed))


def _is_collection(value: object) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str)


def _is_pair(value: object) -> bool:
    return _is_collection(value) and isinstance(value, Sized) and len(value) == 2


def matrix_of(shape: Shape) -> Array:
    limits.check(len(shape.lights) * len(shape.buttons), MOST_ENTRIES, "entries for a matrix")
    import numpy  # off the start-up path, and absent from the static site

    row_of = {light: row for row, light in enumerate(shape.lights.places)}
    matrix = numpy.zeros((len(shape.lights), len(shape.buttons)), dtype=int)
    for column, button in enumerate(shape.buttons.places):
        for light, amount in shape.effects(button):
            matrix[row_of[light], column] = amount
    return matrix


def wiring_of(matrix: Any, lights: Sequence[Name] | None, buttons: Sequence[Name] | None) -> Wiring:
    for size in getattr(matrix, "shape", ()):  # before a huge array is copied
        limits.check(size, limits.NAMES, "rows or columns in a matrix")
    rows = _listed(matrix, "a matrix is an array or a list of rows")
    lights = _names(lights, len(rows), "light", "row")
    width = len(_row(rows[0])) if rows else 0
    buttons = _names(buttons, width, "button", "column")
    columns: list[dict[Name, int]] = [{} for _ in buttons]
    for light, row in zip(lights, map(_row, rows), strict=True):
        if len(row) != width:
            raise BadInput(f"the rows of a matrix differ in length: {width} and {len(row)}")
        for column, entry in zip(columns, row, strict=True):
            if amount := _whole(entry):
                column[light] = amount
    return Wiring.of(lights, dict(zip(buttons, columns, strict=True)))


def _whole(entry: object) -> int:
    """Matrices often come as floats or as booleans."""
    if isinstance(entry, bool) or (isinstance(entry, float) and entry.is_integer()):
        entry = int(entry)
    return whole_number("an entry of a matrix", entry, -limits.AMOUNT, limits.AMOUNT)


def _row(row: Any) -> list[Any]:
    return _listed(row, "a row of a matrix is a list of numbers")


def _listed(items: Any, expected: str) -> list[Any]:
    if hasattr(items, "tolist"):  # the arrays of NumPy, SymPy and others
        items = items.tolist()
    if not isinstance(items, Iterable) or isinstance(items, str | bytes | Mapping | Set):
        raise BadInput(f"{expected}, not {quoted(items)}")
    return list(items)


def _names(given: Sequence[Name] | None, count: int, kind: str, line: str) -> Sequence[Name]:
    limits.check(count, limits.NAMES, f"{kind}s")
    if given is None:
        return range(count)
    names = _listed(given, f"the {kind}s are a list of names")
    if len(names) != count or len(set(names)) != count:
        raise BadInput(
            f"the matrix has {counted(count, line, line + 's')}, "
            f"so it needs that many {kind}s, each with a name of its own"
        )
    return names
