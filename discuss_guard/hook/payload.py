"""Reads the agent's payload from stdin, which may be closed, left open or very large."""

import _thread
import json
import os

from discuss_guard.errors import GuardError

LIMIT = 32 << 20
_TIMEOUT_SECONDS = 3
_TRY_EARLY_SIZE = 1 << 20  # a larger payload is parsed once, when stdin ends or the time is up
_BOM = b"\xef\xbb\xbf"


def read_payload() -> dict[str, object]:
    """The JSON object on stdin. Empty where there is none, as at a terminal."""
    if os.isatty(0):
        return {}
    reader = _StdinReader()
    if reader.payload is not None:
        return reader.payload
    if len(reader.received) > LIMIT:
        raise GuardError(f"the agent's payload is over the limit of {LIMIT >> 20} MiB.")
    payload = parse_payload(bytes(reader.received).rstrip(b"\0"))
    if payload is not None:
        return payload
    if reader.received.replace(_BOM, b"").strip():
        raise GuardError("the payload on stdin is not a JSON object. Run `discuss-guard doctor` to test the set-up.")
    return {}


def parse_payload(data: bytes) -> dict[str, object] | None:
    """The JSON object, or None if `data` is not one."""
    try:
        payload = json.loads(data.decode(errors="replace").lstrip("\ufeff"))  # Cursor has sent two BOMs
    except (ValueError, RecursionError):
        return None
    return payload if isinstance(payload, dict) else None


class _StdinReader:
    """Reads for a limited time when it is created. It uses a thread, as Windows has no other way to wait on a pipe."""

    def __init__(self) -> None:
        self.received = bytearray()
        self.payload: dict[str, object] | None = None
        self._running = _thread.allocate_lock()
        self._running.acquire()
        _thread.start_new_thread(self._read, ())
        self._running.acquire(timeout=_TIMEOUT_SECONDS)

    def _read(self) -> None:
        try:
            # Some agents leave stdin open, so stop as soon as the JSON is complete.
            while self.payload is None:
                chunk = os.read(0, 1 << 20)
                self.received += chunk
                if not chunk or len(self.received) > LIMIT:
                    break
                if len(self.received) <= _TRY_EARLY_SIZE and chunk.rstrip(b" \t\r\n\0").endswith(b"}"):
                    self.payload = parse_payload(bytes(self.received))
        except OSError:
            pass  # a closed stdin is an empty one
        finally:
            self._running.release()
