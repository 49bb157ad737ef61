"""Puts users' text into our sentences and commands so that it stays text."""

import unicodedata

# Control characters, lone surrogates, line separators, and the marks that reorder a line.
_UNSAFE_CATEGORIES = ("Cc", "Cs", "Zl", "Zp")
_REORDERING = "\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"


def _unsafe(char: str) -> bool:
    return unicodedata.category(char) in _UNSAFE_CATEGORIES or char in _REORDERING


def printable(text: str) -> str:
    """One line that neither a terminal nor a CI runner takes for a command."""
    if not text.isprintable():
        text = "".join(ascii(char)[1:-1] if _unsafe(char) else char for char in text)
    if text.lstrip().startswith("::"):
        text = text.replace("::", "\\::", 1)
    return text.replace("##[", "##\\[")


def shell_word(text: str) -> str:
    """One word for a POSIX shell, which `printable` leaves as it is."""
    if text and all(char.isalnum() or char in "@%+:,./_-" for char in text):
        return text
    if any(map(_unsafe, text)):
        octal = "".join(chr(byte) if bytes([byte]).isalnum() else f"\\{byte:03o}" for byte in _bytes(text))
        return f"\"$(printf '{octal}')\""
    return "'" + text.replace("'", "'\\''").replace("##[", "##''[") + "'"


def _bytes(text: str) -> bytes:
    return text.encode("utf-8", "surrogateescape")


def shorten(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[: limit - 3] + "..."


def plural(count: int, noun: str) -> str:
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


def did_you_mean(word: str, choices: list[str]) -> str:
    import difflib

    return f"Did you mean {difflib.get_close_matches(word, choices, n=1, cutoff=0)[0]}?"
