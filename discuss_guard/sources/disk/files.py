"""Reads that cannot hang, and writes that cannot be left half done."""

import os
import stat
import sys

from discuss_guard.errors import GuardError

DOCUMENT_LIMIT = 64 << 20
SEARCH_LIMIT = 1 << 20
# Without O_NONBLOCK, opening a FIFO would wait for its other end.
OPEN_FLAGS: int = getattr(os, "O_NONBLOCK", 0) | getattr(os, "O_NOFOLLOW", 0) | getattr(os, "O_BINARY", 0)


def read_file(path: str, name: str, limit: int = DOCUMENT_LIMIT) -> bytes | None:
    """The file's bytes, or None if there is no such file. `name` is what errors call it."""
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


def read_or_empty(path: str) -> bytes:
    """Empty if the file is missing or cannot be read."""
    try:
        return read_file(path, path) or b""
    except (OSError, GuardError):
        return b""


def read_start(path: str) -> str:
    """The start of a file, to search for citations. It is empty for a binary file, and for what cannot be read."""
    try:
        with open(os.open(path, os.O_RDONLY | OPEN_FLAGS), "rb") as file:
            data = file.read(SEARCH_LIMIT) if stat.S_ISREG(os.fstat(file.fileno()).st_mode) else b""
    except (OSError, ValueError):
        return ""
    if data.isascii():
        text = data.decode()  # which spares the context hook the 2 ms of the import below
    else:
        from discuss_guard.text.encoding import decode

        text = decode(data)
    return "" if "\0" in text[:8000] else text


def too_large(name: str, limit: int = DOCUMENT_LIMIT) -> GuardError:
    return GuardError(f"{name} is over the limit of {limit >> 20} MiB. Shrink it, or move it away.")


def write_file(path: str, data: bytes, *, temp: str | None = None, durable: bool = True) -> None:
    """Replaces the file in one step, and keeps its owner and mode.

    A caller that holds the lock can name a fixed `temp` file, so that a killed process leaves no litter.
    """
    temp = temp or f"{path}.{os.getpid()}.tmp"
    remove(temp)
    try:
        with open(os.open(temp, os.O_WRONLY | os.O_CREAT | os.O_EXCL | OPEN_FLAGS, 0o666), "wb") as file:
            file.write(data)
            file.flush()
            if durable:
                os.fsync(file.fileno())
        if os.path.isfile(path) and not os.path.islink(path):
            _copy_owner_and_mode(path, temp)
        os.replace(temp, path)
    except OSError as error:
        raise OSError(error.errno, error.strerror, path) from None
    finally:
        remove(temp)


def write_users_file(path: str, data: bytes, *, temp: str) -> None:
    """As `write_file`, but a file with a hard link is written in place, since replacing it would part the two."""
    if not has_hard_link(path):
        write_file(path, data, temp=temp)
        return
    with open(path, "rb") as file:
        old_data = file.read()
    try:
        _overwrite(path, data)
    except BaseException:
        _overwrite(path, old_data)  # a limit on size stops this at the same byte, and the rest was never changed
        raise


def _overwrite(path: str, data: bytes) -> None:
    with open(path, "r+b") as file:
        file.write(data)
        file.truncate()


def has_hard_link(path: str) -> bool:
    return os.path.isfile(path) and os.stat(path).st_nlink > 1


def remove(path: str) -> None:
    """Removes whatever is at `path`, if anything."""
    if os.path.isdir(path) and not os.path.islink(path):
        import shutil

        shutil.rmtree(path)
    elif os.path.lexists(path):
        os.unlink(path)


def _copy_owner_and_mode(source: str, target: str) -> None:
    info = os.stat(source)
    # Under sudo or in a container, root must not take over the user's file.
    if sys.platform != "win32" and os.geteuid() == 0 and info.st_uid != 0:
        os.chown(target, info.st_uid, info.st_gid)
    os.chmod(target, stat.S_IMODE(info.st_mode))
