"""Import kernels on a thread, so that a deadline or Ctrl-C need not wait for the compiler.

They only make things faster. Without Numba, or without threads, a loader gives None.
"""

import atexit
import os
import threading
from functools import cache
from importlib import import_module
from types import ModuleType

from unlit.engine.watch import COMPILING
from unlit.engine.work import Work, finish

LOADING = "loading the fast search"

_WAIT_SECONDS = 0.02  # between pauses
_LOCKED_AT_FORK = ("logging", "concurrent.futures.thread")  # a test finds any others
_STARTING = threading.Lock()
_LOADERS: list["Loader"] = []


class Loader:
    def __init__(self, module_name: str) -> None:
        self._module_name = module_name
        self._importer: _Importer | None = None
        self.seconds_missed = 0.0  # that this process has spent for want of the kernels
        _LOADERS.append(self)

    @property
    def is_loaded(self) -> bool:
        return bool(self._importer and self._importer.module)

    @property
    def is_started(self) -> bool:
        return self._importer is not None

    @property
    def is_missing(self) -> bool:
        """Whether it has turned out that it cannot be had here."""
        return bool(self._importer and self._importer.is_missing)

    def loading(self) -> Work[ModuleType | None]:
        while True:
            importer = self._start()
            if importer.is_alive():
                yield COMPILING if importer.is_compiling else LOADING
                importer.join(_WAIT_SECONDS)
            elif importer.error:
                raise importer.error
            elif importer.module or importer.is_missing:
                return importer.module

    def load(self) -> ModuleType | None:
        return finish(self.loading())

    def _start(self) -> "_Importer":
        with _STARTING:
            if self._importer is None:
                _stop_before_exit_or_fork()
                self._importer = _Importer(self._module_name)
                try:
                    self._importer.start()
                except RuntimeError:  # this Python has no threads
                    self._importer.is_missing = True
            return self._importer

    def stop(self) -> None:
        """Wait for the import to reach a safe place. The next load starts again."""
        importer = self._importer
        if importer and importer.is_alive() and importer is not threading.current_thread():
            importer.is_cancelled = True
            importer.join()
            if not importer.module:
                self._importer = None


@cache
def _stop_before_exit_or_fork() -> None:
    """The compiler must not run while Python exits, nor a child inherit an import's locks."""

    def stop_all() -> None:
        for loader in _LOADERS:
            loader.stop()

    def hold() -> None:
        _STARTING.acquire()
        stop_all()

    atexit.register(stop_all)
    if hasattr(os, "register_at_fork"):
        # The latest hook runs first. Ours waits for an import, so it must come after every hook
        # that takes a lock which that import needs.
        for name in _LOCKED_AT_FORK:
            import_module(name)
        release = _STARTING.release
        os.register_at_fork(before=hold, after_in_parent=release, after_in_child=release)


class _Cancelled(BaseException):
    """Not an `Exception`, so that it passes through the compiler as Ctrl-C does."""


class _Importer(threading.Thread):
    def __init__(self, module_name: str) -> None:
        super().__init__(daemon=True)
        self._module_name = module_name
        self.module: ModuleType | None = None
        self.error: Exception | None = None
        self.is_missing = self.is_compiling = self.is_cancelled = False

    def run(self) -> None:
        try:
            self.module = import_module(self._module_name)
        except _Cancelled:
            pass
        except (ImportError, OSError):
            self.is_missing = True
        except Exception as error:
            self.error = error


def on_compiling() -> None:
    """The compiler calls this before each function, which is where it is safe to stop."""
    importer = threading.current_thread()
    if isinstance(importer, _Importer):
        importer.is_compiling = True
        if importer.is_cancelled:
            raise _Cancelled
