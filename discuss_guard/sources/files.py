"""Reads that cannot hang, and writes that cannot be left half done."""

import os
import stat
import sys

from discuss_guard.core.errors import GuardError

DOCUMENT_LIMIT = 64 << 20
# Opening a FIFO would otherwise wait for its other end.
OPEN_FLAGS: int = getattr(os, "O_NONBLOCK", 0) | getattr(os, "O_NOFOLLOW", 0) | getattr(os, "O_BINARY", 0)


def is_inside(path: str, folder: str) -> bool:
    """With symlinks resolved."""
    return os.path.join(os.path.realpath(path), "").startswith(os.path.join(os.path.realpath(folder), ""))


def confine(path: str, folder: str, name: str) -> str:
    """The real path, which must not have left `folder`."""
    if not is_inside(path, folder):
        raise GuardError(f"{name}: a symlink leads out of the workspace. Put the real file or folder there.")
    return os.path.realpath(path)


def read_file(path: str, name: str, limit: int = DOCUMENT_LIMIT) -> bytes | None:
    """None if there is no such file. `name` is what errors call it."""
    try:
        info = os.lstat(path)
    except (FileNotFoundError, NotADirectoryError):
        return None
    if not stat.S_ISREG(info.st_mode):
        what = "a symlink" if stat.S_ISLNK(info.st_mode) else "not a regular file"
        raise GuardError(f"{name} is {what}. Put a regular file in its place, or remove it.")
    if info.st_size > limit:
        raise too_large(name, limit)
    with open(os.open(path, os.O_RDONLY | OPEN_FLAGS), "rb") as file:
        return file.read()


def too_large(name: str, limit: int = DOCUMENT_LIMIT) -> GuardError:
    return GuardError(f"{name} is over the limit of {limit >> 20} MiB. Shrink it, or move it away.")


def write_file(path: str, data: bytes, *, temp: str | None = None, durable: bool = True) -> None:
    """Replaces the file in one step, keeping its owner and mode. A fixed `temp` is for callers that hold the lock."""
    if temp is None:
        temp = f"{path}.{os.getpid()}.tmp"
    remove(temp)
    try:
        with open(os.open(temp, os.O_WRONLY | os.O_CREAT | os.O_EXCL | OPEN_FLAGS, 0o666), "wb") as file:
            file.write(data)
            file.flush()
            if durable:
                os.fsync(file.fileno())
        if os.path.isfile(path) and not os.path.islink(path):
            old = os.stat(path)
            if sys.platform != "win32" and os.geteuid() == 0 != old.st_uid:  # as under sudo, or in a container
                os.chown(temp, old.st_uid, old.st_gid)
            os.chmod(temp, stat.S_IMODE(old.st_mode))
        os.replace(temp, path)
    except OSError as error:
        remove(temp)
        raise OSError(error.errno, error.strerror, path) from None


def remove(path: str) -> None:
    if os.path.isdir(path) and not os.path.islink(path):
        import shutil

        shutil.rmtree(path)
    elif os.path.lexists(path):
        os.unlink(path)
