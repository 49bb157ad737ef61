"""Which headings open a section of confirmed items."""

import functools
import re
import unicodedata

# Anything in brackets, a Chinese section number, or an emoji's :short_code:.
_DECORATION = r"[(（\[【{].*[)）\]】}]|[一二三四五六七八九十]+、|:[a-z_]+:|[鉁馃][^ 已A-Z]*"


def is_confirmed_heading(heading: str, configured: tuple[str, ...]) -> bool:
    names = _accepted_names(configured)
    first, _, rest = heading.partition(" ")
    is_garbled_emoji = len(first) <= 8 and not first.isalpha() and not any(map(str.isascii, first))
    return _letters(heading) in names or (is_garbled_emoji and _letters(rest) in names)


@functools.cache
def _accepted_names(configured: tuple[str, ...]) -> set[str]:
    names = set(filter(None, map(_letters, configured)))
    return names | {first + second for first in names for second in names}  # "已确认 / Confirmed"


def _letters(heading: str) -> str:
    """A heading's words. Accented Latin letters go too, as that is what a garbled emoji is made of."""
    text = re.sub(_DECORATION, "", unicodedata.normalize("NFC", heading))
    kept = (char for char in text if char.isalpha() and not ("\x80" <= char < "\u0370" or "\u2000" <= char < "\u2c00"))
    return "".join(kept).casefold()
