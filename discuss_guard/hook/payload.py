"""Reads the agent's payload from stdin, which may be closed, left open or very large."""

import _thread
import contextlib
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
    received = bytearray()
    reading = _thread.allocate_lock()
    reading.acquire()
    _thread.start_new_thread(_read_stdin, (received, reading))  # Windows has no other way to wait on a pipe
    reading.acquire(timeout=_TIMEOUT_SECONDS)
    if len(received) > LIMIT:
        raise GuardError(f"the agent's payload is over the limit of {LIMIT >> 20} MiB.")
    payload = parse_payload(bytes(received).rstrip(b"\0"))
    if payload is not None:
        return payload
    if received.replace(_BOM, b"").strip():
        raise GuardError("the payload on stdin is not a JSON object. Run `discuss-guard doctor` to test the set-up.")
    return {}


def parse_payload(data: bytes) -> dict[str, object] | None:
    """The JSON object, or None if `data` is not one."""
    try:
        payload = json.loads(data.decode(errors="replace").lstrip("\ufeff"))  # Cursor has sent two BOMs
    except (ValueError, RecursionError):
        return None
    return payload if isinstance(payload, dict) else None


def _read_stdin(received: bytearray, reading: _thread.LockType) -> None:
    """Some agents leave stdin open, so it stops as soon as the JSON is complete."""
    with contextlib.suppress(OSError):  # a closed stdin is an empty one
        while len(received) <= LIMIT and (chunk := os.read(0, 1 << 20)):
            received += chunk
            may_be_complete = len(received) <= _TRY_EARLY_SIZE and chunk.rstrip().endswith(b"}")
            if may_be_complete and parse_payload(bytes(received)) is not None:
                break
    reading.release()
