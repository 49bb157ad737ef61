"""Bytes to text and back: UTF-8, or UTF-16 with a BOM."""

import webencodings


def decode(data: bytes, errors: str = "replace") -> str:
    """The text, without its BOMs."""
    text, _ = webencodings.decode(data, webencodings.UTF8, errors)
    return text.lstrip("\ufeff")


def is_unicode(data: bytes) -> bool:
    """True if `decode` reads every byte as text."""
    try:
        return "\0" not in decode(data, "strict")
    except UnicodeDecodeError:
        return False


def encode_like(text: str, original: bytes) -> bytes:
    """The bytes of `text`, in the encoding and with the BOMs of `original`."""
    _, encoding = webencodings.decode(original, webencodings.UTF8)
    codec = encoding.codec_info.name
    original_text = decode(original, "surrogateescape")
    bom_size = len(original) - len(original_text.encode(codec, "surrogateescape"))
    return original[:bom_size] + text.encode(codec, "surrogateescape")


class TextFile:
    """A file that we edit for its owner: its text with plain line ends, and the way back to its own bytes."""

    def __init__(self, data: bytes = b"") -> None:
        self.data = data
        # Mixed line ends stay in the text, and so are written back as they were.
        stored = decode(data)
        self._line_end = "\r\n" if 0 < stored.count("\r\n") == stored.count("\n") else "\n"

    @property
    def text(self) -> str:
        """Raises UnicodeDecodeError for damaged UTF-16. Other bytes that are not UTF-8 survive the round trip."""
        return decode(self.data, "surrogateescape").replace(self._line_end, "\n")

    def with_text(self, text: str) -> bytes:
        """The bytes of `text`, with this file's encoding, BOM and line ends."""
        return encode_like(text.replace("\n", self._line_end), self.data)
