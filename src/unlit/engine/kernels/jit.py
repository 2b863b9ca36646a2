"""How a kernel is compiled."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
from numba.core import event

from unlit.engine.kernels import compiling

F = TypeVar("F", bound=Callable[..., Any])


def kernel(*signatures: str) -> Callable[[F], F]:
    """Compile now, for these types alone. A kernel releases the GIL, so threads can run it."""

    def compile_now(function: F) -> F:
        options = {"nogil": True, "error_model": "numpy"}
        with event.install_listener("numba:compile", _Notice()):
            try:
                return cast(F, numba.njit(list(signatures), cache=True, **options)(function))
            except (RuntimeError, OSError):  # there is nowhere to write the cache
                return cast(F, numba.njit(list(signatures), **options)(function))

    return compile_now


def helper(function: F) -> F:
    """A piece of a kernel, compiled into each one that calls it."""
    return cast(F, numba.njit(error_model="numpy", forceinline=True)(function))


class _Notice(event.Listener):  # type: ignore[misc]
    def on_start(self, _: object) -> None:
        compiling.set()

    def on_end(self, _: object) -> None:
        pass
