"""Bytes to text, and text to the digest that says whether it changed."""

import hashlib
import json
from collections.abc import Iterable, Iterator
from typing import NamedTuple

PARSE_LIMIT = 8 << 20


class Content(NamedTuple):
    digest: str
    data: bytes | None
    """None for a file over PARSE_LIMIT, which is compared but never parsed."""


def decode(data: bytes, errors: str = "replace") -> str:
    """UTF-8, -16 or -32, without its BOMs."""
    try:
        text = data.decode(json.detect_encoding(data))
    except UnicodeDecodeError:
        text = data.decode("utf-8", errors)
    return text.lstrip("\ufeff")


def codec_of(data: bytes) -> str:
    """The codec that reads `data` with its BOM kept, and writes none of its own."""
    codec = json.detect_encoding(data).removesuffix("-sig")
    if codec in ("utf-16", "utf-32"):
        return f"{codec}-le" if data.startswith(b"\xff") else f"{codec}-be"
    return codec


def is_unicode(data: bytes) -> bool:
    return decode(data) == decode(data, "ignore")


def short_hash(data: bytes | str, size: int = 8) -> str:
    if isinstance(data, str):
        data = data.encode("utf-8", "surrogatepass")
    return hashlib.blake2b(data, digest_size=size).hexdigest()


def digest(data: bytes) -> str:
    """Blind to the encoding, the line ends, trailing spaces and blank lines."""
    if not data.isascii() or 0 in data:
        data = decode(data, "surrogateescape").encode("utf-8", "surrogateescape")
    return short_hash(b"\n".join(filter(None, map(bytes.rstrip, data.splitlines()))))


BLANK = digest(b"")


def content_of(chunks: Iterable[bytes]) -> Content:
    data = b""
    rest = iter(chunks)
    for chunk in rest:
        data += chunk
        if len(data) > PARSE_LIMIT:
            return Content(_digest_large(data, rest), None)
    is_image_or_the_like = len(data) > 1 << 16 and 0 in data[:1024] and json.detect_encoding(data) == "utf-8"
    return Content(digest(data), b"" if is_image_or_the_like else data)  # its every version would stay in memory


def _digest_large(start: bytes, rest: Iterator[bytes]) -> str:
    # Dropping all white space needs no line in memory, however long it is.
    running = hashlib.blake2b(start.removeprefix(b"\xef\xbb\xbf").translate(None, b" \t\r\n"), digest_size=8)
    for chunk in rest:
        running.update(chunk.translate(None, b" \t\r\n"))
    return running.hexdigest()
