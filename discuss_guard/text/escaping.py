"""Escapes users' text, so that it stays text in terminals, CI logs and shell commands."""

import unicodedata

# Control characters, lone surrogates and line separators.
_UNSAFE_CATEGORIES = ("Cc", "Cs", "Zl", "Zp")
_DIRECTION_MARKS = "\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"


def printable(text: str) -> str:
    """The text as one line that neither a terminal nor a CI runner takes for a command."""
    if not text.isprintable():
        text = "".join(ascii(char)[1:-1] if _is_unsafe(char) else char for char in text)
    if text.lstrip().startswith("::"):
        text = text.replace("::", "\\::", 1)
    return text.replace("##[", "##\\[")


def shell_word(text: str) -> str:
    """The text as one word for a POSIX shell, which `printable` leaves as it is."""
    if text and all(char.isalnum() or char in "@%+:,./_-" for char in text):
        return text
    if any(map(_is_unsafe, text)):
        octal = "".join(f"\\{byte:03o}" for byte in text.encode("utf-8", "surrogateescape"))
        return f"\"$(printf '{octal}')\""
    escaped = text.replace("'", "'\\''").replace("##[", "##''[")
    return f"'{escaped}'"


def _is_unsafe(char: str) -> bool:
    return unicodedata.category(char) in _UNSAFE_CATEGORIES or char in _DIRECTION_MARKS
