"""The digest that says whether a file's text changed. Snapshots store it, so it must never change."""

from _blake2 import blake2b  # what hashlib exports, less the 4 ms that it takes to load OpenSSL
from collections.abc import Iterable
from typing import NamedTuple

from discuss_guard.text.encoding import decode, is_unicode

PARSE_LIMIT = 8 << 20
_UTF8_BOM = b"\xef\xbb\xbf"
_WHITE_SPACE = b" \t\r\n"


class Content(NamedTuple):
    """A file's digest and bytes."""

    digest: str
    data: bytes | None
    """None for a file over PARSE_LIMIT, which is compared but never parsed."""


def short_hash(data: bytes | str, size: int = 8) -> str:
    if isinstance(data, str):
        data = data.encode("utf-8", "surrogatepass")
    return blake2b(data, digest_size=size).hexdigest()


def digest(data: bytes) -> str:
    """A hash that ignores the encoding, the line ends, trailing spaces and blank lines."""
    if not data.isascii() and is_unicode(data):
        data = decode(data).encode()
    lines = map(bytes.rstrip, data.removeprefix(_UTF8_BOM).splitlines())
    return short_hash(b"\n".join(filter(None, lines)))


BLANK_DIGEST = digest(b"")


def content_of(chunks: Iterable[bytes]) -> Content:
    """The content of a file that arrives in pieces. A large file is never in memory whole."""
    data = b""
    remaining = iter(chunks)
    for chunk in remaining:
        data += chunk
        if len(data) > PARSE_LIMIT:
            break
    else:
        return Content(digest(data), data)
    # Unlike `digest`, this ignores all white space, so that it never needs a whole line.
    running = blake2b(data.removeprefix(_UTF8_BOM).translate(None, _WHITE_SPACE), digest_size=8)
    for chunk in remaining:
        running.update(chunk.translate(None, _WHITE_SPACE))
    return Content(running.hexdigest(), None)
