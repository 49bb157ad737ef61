"""The signals that ask us to stop: Ctrl-C, `kill`, and a terminal that closes."""

import contextlib
import signal
from collections.abc import Callable, Iterator
from types import FrameType

_SIGNALS = [number for number in signal.Signals if number.name in ("SIGINT", "SIGTERM", "SIGHUP")]


@contextlib.contextmanager
def on_interrupt(handler: Callable[[int, FrameType | None], object]) -> Iterator[None]:
    """Calls `handler` for each of them, except one that is ignored, as under nohup."""
    with contextlib.ExitStack() as restore:
        for number in _SIGNALS:
            if signal.getsignal(number) != signal.SIG_IGN:
                restore.callback(signal.signal, number, signal.signal(number, handler))
        yield
