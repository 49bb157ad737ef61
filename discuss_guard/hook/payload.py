"""Reads the agent's payload from a stdin that may be anything."""

import _thread
import json
import os

from discuss_guard.core.errors import GuardError

LIMIT = 32 << 20
PATIENCE_SECONDS = 3
_BOM = b"\xef\xbb\xbf"


def read_payload() -> dict[str, object]:
    """Empty where there is none, as at a terminal."""
    if os.isatty(0):
        return {}
    received = bytearray()
    outcome: list[dict[str, object]] = []
    finished = _thread.allocate_lock()
    finished.acquire()

    def receive() -> None:
        try:
            while len(received) <= LIMIT and (chunk := os.read(0, 1 << 20)):
                received.extend(chunk)
                # Some agents leave stdin open, so the end of the JSON is the end.
                if (
                    chunk.rstrip(b" \t\r\n\0").endswith(b"}")
                    and (payload := parse_payload(bytes(received))) is not None
                ):
                    outcome.append(payload)
                    break
        except OSError:
            pass  # a closed stdin is an empty one
        finally:
            finished.release()

    _thread.start_new_thread(receive, ())  # Windows cannot wait on a pipe in any other way
    finished.acquire(timeout=PATIENCE_SECONDS)
    if len(received) > LIMIT:
        raise GuardError(f"the agent's payload is over the limit of {LIMIT >> 20} MiB.")
    if not outcome and received.replace(_BOM, b"").strip():
        raise GuardError("the payload on stdin is not a JSON object. Run `discuss-guard doctor` to test the set-up.")
    return outcome[0] if outcome else {}


def parse_payload(data: bytes) -> dict[str, object] | None:
    try:
        payload = json.loads(data.decode(json.detect_encoding(data), "replace").lstrip("\ufeff"))
    except (ValueError, RecursionError):
        return None
    return payload if isinstance(payload, dict) else None
