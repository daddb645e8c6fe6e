"""The one way that a file is written: whole, or not at all."""

import errno
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from foretype.errors import ForetypeError


def save_bytes(path: Path, data: bytes, *, private: bool = False) -> None:
    """Write a file atomically. Raises ForetypeError, and leaves any old file as it was."""
    with replacing(path, private=private) as draft:
        draft.write_bytes(data)


@contextmanager
def replacing(path: Path, *, private: bool = False) -> Iterator[Path]:
    """An empty file to fill and close, which takes the place of `path` if nothing is raised.

    A symbolic link is followed, and an old file's permissions and owner are kept. A new file is
    readable by its owner alone when `private`. Any OSError becomes a ForetypeError.
    """
    try:
        target = Path(os.path.realpath(path))
        existed = target.exists()
        if existed:
            _check_replaceable(target)
        draft = target.with_name(f".{target.name[:40]}.{os.urandom(4).hex()}.tmp")
        draft.touch(mode=0o600 if private or existed else 0o666, exist_ok=False)
        try:
            yield draft
            with draft.open("rb+") as written:
                os.fsync(written.fileno())
            if existed:
                _copy_access(target, draft)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise ForetypeError(f"{path} could not be saved: {error.strerror or error}.") from error


def _check_replaceable(target: Path) -> None:
    """A rename would get round a read-only flag, and would put a file in place of a device."""
    if not target.is_file():
        raise OSError(errno.EINVAL, "It is not an ordinary file")
    if not os.access(target, os.W_OK):
        raise OSError(errno.EACCES, "It is read-only")


def _copy_access(old: Path, new: Path) -> None:
    """As far as the system allows: FAT has no permissions, and few may give a file away."""
    if hasattr(os, "chown"):
        status = old.stat()
        with suppress(OSError):
            os.chown(new, -1, status.st_gid)
            os.chown(new, status.st_uid, -1)
    with suppress(OSError):
        # Unlike copymode, this carries access control lists and other extended attributes.
        shutil.copystat(old, new)
        os.utime(new)
