"""Numba kernels. Importing one compiles it, or reads it from Numba's cache, so use `load`."""

import threading
from importlib import import_module
from types import ModuleType

from unlit.engine.watch import Watch

compiling = threading.Event()  # set once Numba has found its cache empty

_loaded: dict[str, ModuleType | Exception] = {}
_loaders: dict[str, threading.Thread] = {}
_lock = threading.Lock()


def is_loaded(name: str) -> bool:
    return isinstance(_loaded.get(name), ModuleType)


def is_loading() -> bool:
    return any(loader.is_alive() for loader in _loaders.values())


def load(name: str, watch: Watch | None = None) -> ModuleType:
    """Import in another thread, so that a deadline or Ctrl-C need not wait for the compiler."""
    with _lock:
        if name not in _loaders:
            _loaders[name] = threading.Thread(target=_import, args=[name], daemon=False)
            _loaders[name].start()
    while name not in _loaded:
        if watch:
            watch.stage = COMPILING if compiling.is_set() else "loading the fast search"
            watch.tick()
        _loaders[name].join(0.02)
    if watch:
        watch.stage = "searching"
    result = _loaded[name]
    if isinstance(result, Exception):
        raise result
    return result


COMPILING = "compiling the fast search, which happens only once"


def _import(name: str) -> None:
    try:
        _loaded[name] = import_module(f"{__name__}.{name}")
    except Exception as error:
        _loaded[name] = error
