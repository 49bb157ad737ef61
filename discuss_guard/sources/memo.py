"""Keeps a parsed YAML file as JSON in the cache. Loading PyYAML costs as much as the rest of a turn."""

import json

from discuss_guard import __version__
from discuss_guard.core.text import short_hash
from discuss_guard.sources.cache import Cache


def recall(cache: Cache, name: str, source: bytes) -> object:
    """What was remembered for exactly these bytes, else None."""
    seal, _, data = cache.read(name).partition(b"\n")
    return json.loads(data) if seal == _seal(source, data) else None


def remember(cache: Cache, name: str, source: bytes, parsed: object) -> None:
    data = json.dumps(parsed).encode()
    cache.write(name, _seal(source, data) + b"\n" + data)


def survives_json(parsed: object) -> bool:
    """False for dates, keys that are not text, and whatever else only YAML can hold."""
    try:
        return bool(json.loads(json.dumps(parsed, allow_nan=False)) == parsed)
    except (TypeError, ValueError):
        return False


def _seal(source: bytes, data: bytes) -> bytes:
    return f"{__version__} {short_hash(source)} {short_hash(data)}".encode()
