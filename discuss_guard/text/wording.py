"""Small helpers for writing messages."""


def shorten(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[: limit - 3] + "..."


def plural(count: int, noun: str) -> str:
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


def one_line(text: str) -> str:
    """The text with single spaces in place of all white space."""
    return " ".join(text.split())


def did_you_mean(word: str, choices: list[str]) -> str:
    import difflib

    nearest = difflib.get_close_matches(word, choices, n=1, cutoff=0)[0]
    return f"Did you mean {nearest}?"
