"""Small helpers for writing messages."""


def shorten(text: str, limit: int) -> str:
    """It cuts between words, unless that would lose half of what fits."""
    if len(text) <= limit:
        return text
    end = limit - len("...")
    last_space = text.rfind(" ", limit // 2, end + 1)
    return text[: end if last_space < 0 else last_space].rstrip() + "..."


def shorten_both(old: str, new: str, limit: int) -> tuple[str, str]:
    """Two versions of a text. Long ones start shortly before they differ."""
    same = next((index for index, char in enumerate(old) if new[index : index + 1] != char), len(old))
    if same < limit // 2 or max(len(old), len(new)) <= limit:
        return shorten(old, limit), shorten(new, limit)
    start = same - limit // 3
    return shorten(f"...{old[start:]}", limit), shorten(f"...{new[start:]}", limit)


def plural(count: int, noun: str) -> str:
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


def one_line(text: str) -> str:
    """The text with single spaces in place of all white space."""
    return " ".join(text.split())


def did_you_mean(word: str, choices: list[str]) -> str:
    import difflib

    nearest = difflib.get_close_matches(word, choices, n=1, cutoff=0)[0]
    return f"Did you mean {nearest}?"
