"""The one way in which unlit replaces a file."""

import errno
import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)  # these errors come with no file's name


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A stream for the file's new contents. If anything goes wrong, the old file stays whole.

    The contents go into a draft beside the file, which takes its name and permissions at the end.
    """
    if path.exists() and not path.is_file():  # a pipe or a device holds nothing to lose
        with path.open("wb") as stream:
            yield stream
        return
    target = Path(os.path.realpath(path))  # so that a link stays a link
    draft = target.with_name(f".unlit-{os.urandom(4).hex()}.draft")
    try:
        with draft.open("xb") as stream:
            with suppress(OSError):  # the file may be new, or its disk may have no permissions
                draft.chmod(stat.S_IMODE(target.stat().st_mode))
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        draft.replace(target)
    except OSError as error:
        if error.errno in _NO_ROOM or error.filename == str(draft):
            error.filename = str(path)
        raise
    finally:
        with suppress(OSError):  # it has been renamed, or was never made
            draft.unlink()
