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
    spellings = {_as_in_json(folder, ensure_ascii=True), _as_in_json(folder, ensure_ascii=False)}
    try:
        if not os.path.isfile(transcript) or not os.path.getsize(transcript):
            return True
        return any(_names_any(path, spellings) for path in _with_subagents(transcript))
    except (OSError, ValueError):
        return True


def _as_in_json(text: str, ensure_ascii: bool) -> bytes:
    return json.dumps(text, ensure_ascii=ensure_ascii)[1:-1].encode(errors="replace")


def _with_subagents(transcript: str) -> Iterator[str]:
    """The transcript, and those of its subagents, which Claude Code keeps in a folder named after it."""
    yield transcript
    for folder, _, names in os.walk(os.path.join(os.path.splitext(transcript)[0], "subagents")):
        yield from filter(os.path.isfile, (os.path.join(folder, name) for name in names))


def _names_any(path: str, spellings: set[bytes]) -> bool:
    patterns = list(map(_whole_word, spellings))
    overlap = max(map(len, spellings)) + 2
    window = b""
    with open(path, "rb") as file:
        for chunk in iter(functools.partial(file.read, _CHUNK), b""):
            window = window[-overlap:] + chunk
            if any(pattern.search(window) for pattern in patterns):
                return True
    return False


def _whole_word(word: bytes) -> re.Pattern[bytes]:
    """A pattern that finds "api" but not "capital". JSON's \\n or \\t may come before it."""
    escaped = re.escape(word)
    return re.compile(rb"%s(?![A-Za-z0-9-])(?:(?<![A-Za-z0-9-]%s)|(?<=\\[nt]%s))" % (escaped, escaped, escaped))
