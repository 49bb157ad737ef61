"""Faults that are the user's to mend."""


class GuardError(Exception):
    """We could not check. The message is one line: the file, the cause and the cure."""


class Malformed(GuardError):
    """A file's text is wrong at a known line."""

    def __init__(self, name: str, line: int, message: str) -> None:
        super().__init__(f"{name}:{line}: {message}")


class BadValue(Exception):
    """A wrong value in a YAML document. Whoever read the file turns `where`, a path of keys, into a line."""

    def __init__(self, where: tuple[object, ...], message: str) -> None:
        super().__init__(message)
        self.where = where


def explain(error: BaseException) -> str:
    """One line for any exception, since users never see a traceback."""
    if isinstance(error, GuardError):
        return str(error)
    if isinstance(error, OSError):
        where = f"{error.filename}: " if error.filename else ""
        return f"{where}{error.strerror or error}. Check the path, its permissions and the free disk space."
    return f"internal error ({type(error).__name__}: {error}). Please report it, with the command that you ran."
