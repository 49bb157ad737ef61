"""Keeps a parsed YAML file as JSON in the cache. Importing PyYAML takes about 35 ms, as long as a whole turn."""

import json

from discuss_guard import __version__
from discuss_guard.sources.snapshot.cache import Cache
from discuss_guard.text.digest import short_hash


def load(cache: Cache, name: str, source: bytes) -> object:
    """What was stored for exactly these bytes, or None."""
    key, _, data = cache.read(name).partition(b"\n")
    return json.loads(data) if key == _cache_key(source, data) else None


def store(cache: Cache, name: str, source: bytes, parsed: object) -> None:
    data = json.dumps(parsed).encode()
    cache.write(name, _cache_key(source, data) + b"\n" + data)


def fits_json(parsed: object) -> bool:
    """False for dates, keys that are not text, and whatever else only YAML can hold."""
    try:
        return bool(json.loads(json.dumps(parsed, allow_nan=False)) == parsed)
    except (TypeError, ValueError):
        return False


def _cache_key(source: bytes, data: bytes) -> bytes:
    return f"{__version__} {short_hash(source)} {short_hash(data)}".encode()
