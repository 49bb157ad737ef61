"""Tells a person at a terminal that slow work is still going on."""

import contextlib
import itertools
import sys
import threading
from collections.abc import Iterator


@contextlib.contextmanager
def progress(label: str) -> Iterator[None]:
    """Silent for the first second, and leaves nothing behind."""
    if not (sys.stderr and sys.stderr.isatty()):
        yield
        return
    done = threading.Event()

    def tick() -> None:
        line = ""
        for seconds in itertools.count(1):
            if done.wait(1):
                break
            line = f"{label}... {seconds}s"
            print(f"\r{line}", end="", file=sys.stderr, flush=True)
        if line:
            print(f"\r{' ' * len(line)}\r", end="", file=sys.stderr, flush=True)

    ticker = threading.Thread(target=tick, daemon=True)
    ticker.start()
    try:
        yield
    finally:
        done.set()
        ticker.join()
