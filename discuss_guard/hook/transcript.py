"""Tells two conversations in one folder apart."""

import functools
import json
import os
import re
from collections.abc import Iterator

_CHUNK = 1 << 20


def may_have_touched(transcript: str, key: str) -> bool:
    """False only if the transcript is readable, has content and never names the discussion's folder."""
    folder = key.rpartition("/")[2]
    spellings = {json.dumps(folder, ensure_ascii=escape)[1:-1].encode(errors="replace") for escape in (True, False)}
    try:
        if not os.path.isfile(transcript) or not os.path.getsize(transcript):
            return True
        return any(_holds(path, spellings) for path in _with_subagents(transcript))
    except (OSError, ValueError):
        return True


def _with_subagents(transcript: str) -> Iterator[str]:
    """Claude Code keeps its subagents' transcripts in a folder named after the main one."""
    yield transcript
    for folder, _, names in os.walk(os.path.join(os.path.splitext(transcript)[0], "subagents")):
        yield from filter(os.path.isfile, (os.path.join(folder, name) for name in names))


def _holds(path: str, spellings: set[bytes]) -> bool:
    overlap, window = max(map(len, spellings)) + 2, b""
    # As a whole word: "api" is not in "capital". A backslash and a letter before it are JSON's line break or tab.
    words = [
        re.compile(rb"%s(?![A-Za-z0-9-])(?:(?<![A-Za-z0-9-]%s)|(?<=\\[nt]%s))" % ((re.escape(each),) * 3))
        for each in spellings
    ]
    with open(path, "rb") as file:
        for chunk in iter(functools.partial(file.read, _CHUNK), b""):
            window = window[-overlap:] + chunk
            if any(word.search(window) for word in words):
                return True
    return False
