"""The terms of a text, by which items are compared with records and with each other."""

import functools
import re
import unicodedata

STOP_WORDS = frozenset(
    """
    about after all also an and any are as at be because been before being both but by can could did do does each
    for from had has have how if in into is it its just may more most must no nor not of on only or other our over
    per don shall should so some such than that the their them then there these they this those to too until up us very
    via was we were what when where whether which while who why will with would yes you your
    adopt agreed choose chosen confirmed decided decision decisions details go rationale reason see use used uses using
    """.split()  # noqa: SIM905
)
# Verbs that say only that something was chosen, as "use" does.
_CHINESE_STOP_WORDS = ("使用", "采用", "选用", "已确认")
_NOT_TERMS = r"""(?x)
      \]\([^()\s]*\)                 # a link's target
    | \[\[[^\[\]\n]*\]\]             # a wiki link
    | \#r?\d+(?:-r?\d+)?             # a round
    | (?<![a-z0-9])(?:[dqr]|adr-?)\d+ # an id
"""
_LETTERS = "abcdefghijklmnopqrstuvwxyz"
_ONLY_LETTERS = bytes(byte if chr(byte) in _LETTERS else ord(" ") for byte in range(256))
_NO_TERMS = STOP_WORDS.union(_LETTERS)
_DATE_OR_NUMBER = r"\d{4}-\d\d-\d\d|\d+(?:\.\d+)*"
_ASCII_TERM = rf"{_DATE_OR_NUMBER}|[a-z](?:\d+|[a-z]+)"  # also "s3" and "v2"
# Python's \w lacks the accents and vowel marks of Indic scripts.
_TERM = rf"{_DATE_OR_NUMBER}|[a-z]\d+|(?:[^\W\d_]|[\u0300-\u036f\u0900-\u0963\u0980-\u0dff]){{2,}}"
_THAI_AND_CJK = r"[\u0e01-\u0e4e\u3041-\u30fa\u30fc\u3400-\u9fff\uac00-\ud7a3]+"


def normalized(text: str) -> str:
    """The text without differences of letter case, character width or spacing."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())


def terms_of(text: str) -> frozenset[str]:
    """Its words of two or more letters less stop words, its numbers, and its pairs of CJK characters."""
    text = unicodedata.normalize("NFKC", text).casefold()
    if text.isascii() and "]" not in text and not any(digit in text for digit in "0123456789"):
        return frozenset(ascii_words(text)) - _NO_TERMS  # five times as quick
    text = re.sub(_NOT_TERMS, " ", text)
    if text.isascii():  # the other patterns take several milliseconds to compile
        return frozenset(re.findall(_ASCII_TERM, text)) - STOP_WORDS
    for word in _CHINESE_STOP_WORDS:
        text = text.replace(word, " ")
    terms = set(re.findall(_TERM, re.sub(_THAI_AND_CJK, " ", text)))
    for run in re.findall(_THAI_AND_CJK, text):
        terms.update(run[start : start + 2] for start in range(max(len(run) - 1, 1)))
    return frozenset(terms) - STOP_WORDS


def ascii_words(text: str) -> list[str]:
    """The runs of the letters a to z."""
    return text.encode().translate(_ONLY_LETTERS).decode().split()


def is_cjk(term: str) -> bool:
    return not term.isascii() and re.match(_THAI_AND_CJK, term) is not None


@functools.lru_cache(1 << 16)
def stem(term: str) -> str:
    """What the forms of an English word have in common: "cach" for "cache" and "caching"."""
    if not term.isascii() or not term.isalpha():
        return term
    from snowballstemmer import stemmer  # it takes 40 ms to import

    return str(stemmer("english").stemWord(term))
