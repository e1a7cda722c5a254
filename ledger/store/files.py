"""Putting a finished file in place in one step."""

from __future__ import annotations

import os
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from ledger.errors import Refused, StorageTrouble
from ledger.store.address import looks_like_url


def expanded(path: str | os.PathLike[str]) -> Path:
    """Expand `~`, which no shell has done for a path from the prompt, a script, a variable or Windows."""
    return Path(os.path.expanduser(path))


@contextmanager
def drafted(path: str | Path, replace: bool = False) -> Iterator[Path]:
    """Yield a draft beside `path`, and move it there if the block ends well."""
    if looks_like_url(path):
        raise Refused("storage.needs_file")
    path = expanded(path)
    if not os.path.isdir(path.parent):
        raise Refused("no_folder", path=path.parent)
    if os.path.isdir(path):
        raise Refused("is_folder", path=path)
    if not replace and os.path.lexists(path):
        raise Refused("exists", path=path)
    draft = path.with_name(f".mledger-{os.urandom(6).hex()}.draft")
    try:
        yield draft
        with open(draft, "r+b") as file:
            _flush(file.fileno())
        if replace:
            # A file that its owner made private stays private. Memory sticks have no permissions to copy.
            with suppress(OSError):
                draft.chmod(stat.S_IMODE(path.stat().st_mode))
            os.replace(draft, path)
        else:
            _claim(draft, path)
        _sync_folder(path.parent)
    except FileExistsError:
        raise Refused("exists", path=path) from None
    except OSError as error:
        raise StorageTrouble("cannot_write", path=path, why=error.strerror or error) from None
    finally:
        for suffix in ("", "-wal", "-shm", "-journal"):
            with suppress(OSError):
                os.unlink(f"{draft}{suffix}")


def _claim(draft: Path, path: Path) -> None:
    try:
        os.link(draft, path)
    except FileExistsError:
        raise
    except OSError:
        # Memory sticks and some shared folders have no hard links.
        path.touch(exist_ok=False)
        os.replace(draft, path)


def _flush(handle: int) -> None:
    os.fsync(handle)
    if sys.platform == "darwin":
        import fcntl

        # On macOS, `fsync` stops at the drive's cache. Network disks do not support the full flush.
        with suppress(OSError):
            fcntl.fcntl(handle, fcntl.F_FULLFSYNC)


def _sync_folder(folder: Path) -> None:
    # Windows cannot open a folder, and needs no such step.
    with suppress(OSError):
        handle = os.open(folder, os.O_RDONLY)
        try:
            _flush(handle)
        finally:
            os.close(handle)
