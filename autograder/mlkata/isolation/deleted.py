"""Files that a worker has deleted but still holds. They take room, though no folder lists them."""

import ctypes
import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from mlkata.isolation.machine import can_fork

_GONE = (FileNotFoundError, ProcessLookupError, PermissionError)  # the last, while a process exits
_BEING_FREED = 2  # Python closes a mapped file just before it unmaps it


def deleted_sizes(pid: int, user: int | None, folder: Path, largest: int) -> list[int]:
    """Linux will not tell the size of one that is only mapped, so that counts as `largest`."""
    if not can_fork():
        return []
    with suppress(*_GONE), _acting_as(user):
        # Threads share their files, and any of them may have ended.
        for thread in Path(f"/proc/{pid}/task").iterdir():
            if maps := (thread / "maps").read_bytes():
                held = dict(_open(thread / "fd"))
                only_mapped = set(_mapped(maps, folder)) - held.keys()
                if only_mapped:  # unless they were freed as we looked
                    only_mapped &= set(_mapped((thread / "maps").read_bytes(), folder))
                return [*held.values(), *[largest] * (len(only_mapped) - _BEING_FREED)]
    return []


def _open(descriptors: Path) -> Iterator[tuple[int, int]]:
    for link in descriptors.iterdir():
        with suppress(*_GONE):
            status = link.stat()
            # Some container file systems count no links, and others name no file as deleted.
            is_deleted = status.st_nlink == 0 or link.readlink().name.endswith(" (deleted)")
            if stat.S_ISREG(status.st_mode) and is_deleted:
                yield status.st_ino, status.st_size


def _mapped(maps: bytes, folder: Path) -> Iterator[int]:
    if b" (deleted)" not in maps:  # a notebook's worker has over a thousand lines
        return
    for line in maps.splitlines():
        if line.endswith(b" (deleted)"):
            _, _, _, _, inode, path = line.split(maxsplit=5)
            # Not shared memory, or a library that was upgraded.
            if f"/{folder.name}/".encode() in path:
                yield int(inode)


@contextmanager
def _acting_as(user: int | None) -> Iterator[None]:
    """In a container, even root may look only into its own processes."""
    if user is None:
        yield
        return
    from pyseccomp import Arch, resolve_syscall

    def become(kind: str, id: int) -> None:
        # The bare call changes this thread alone. Python's would change them all.
        ctypes.CDLL(None).syscall(resolve_syscall(Arch.NATIVE, f"setres{kind}"), -1, id, -1)

    our_group = os.getegid()
    become("gid", user)
    become("uid", user)
    try:
        yield
    finally:
        become("uid", 0)
        become("gid", our_group)
