"""The errors that are the user's to mend."""


class GuardError(Exception):
    """The reason why we could not check, in one line: the file, the cause and the cure."""


class Malformed(GuardError):
    """An error at a known line of a file."""

    def __init__(self, name: str, line: int, message: str) -> None:
        super().__init__(f"{name}:{line}: {message}")


class BadValue(Exception):
    """A wrong value in a YAML document. The reader of the file turns `key_path` into a line number."""

    def __init__(self, key_path: tuple[object, ...], message: str) -> None:
        super().__init__(message)
        self.key_path = key_path


def explain(error: BaseException) -> str:
    """One line for any exception, since users never see a traceback."""
    if isinstance(error, GuardError):
        return str(error)
    if isinstance(error, KeyboardInterrupt):
        return "interrupted."
    if isinstance(error, OSError):
        cause = error.strerror or str(error)
        if error.filename:
            cause = f"{error.filename}: {cause}"
        return f"{cause}. Check the path, its permissions and the free disk space."
    return f"internal error ({type(error).__name__}: {error}). Please report it, with the command that you ran."
