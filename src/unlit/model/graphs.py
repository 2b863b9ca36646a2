"""Graphs, in the forms that NetworkX and plain Python hold them."""

from collections.abc import Iterable, Mapping, Sized
from numbers import Real
from typing import Any, TypeAlias

from unlit.model.cells import Name
from unlit.model.errors import BadInput
from unlit.model.phrases import quoted

Reach: TypeAlias = dict[Name, dict[Name, object]]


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
