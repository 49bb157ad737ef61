"""Tells a person at a terminal that slow work is still going on."""

import contextlib
import sys
import threading
from collections.abc import Iterator

_QUIET_SECONDS = 1


@contextlib.contextmanager
def progress(label: str) -> Iterator[None]:
    """Shows a spinner once the work has taken a second, and leaves nothing behind."""
    if not sys.stderr or not sys.stderr.isatty():
        yield
        return
    with contextlib.ExitStack() as spinner:
        timer = threading.Timer(_QUIET_SECONDS, _start_spinner, (spinner, label))
        timer.start()
        try:
            yield
        finally:
            timer.cancel()
            timer.join()


def _start_spinner(spinner: contextlib.ExitStack, label: str) -> None:
    from rich.console import Console

    spinner.enter_context(Console(stderr=True).status(f"{label}..."))
