"""Guesses whether an edit changed what an item says, or only how it says it. It is for records in prose."""

import functools
import re
from typing import NamedTuple

from discuss_guard.text.terms import ascii_words, is_cjk, normalized, stem, terms_of

_NEGATION = r"\b(?:not|no|never|without|nor|instead of|rather than)\b|不|无|禁止"
_WORDS_IN_NEGATIONS = frozenset(["not", "no", "never", "without", "nor", "instead", "rather", "cannot", "t"])
_END_OF_CLAUSE = r"[,;:.!?()|、。](?!\w)|[,;:、。]|\b(?:and|but)\b|\b(?=(?:without|instead of|rather than)\b)"
_BEFORE_NEGATED_WORD = r"\b(?:\w+ly|longer|ever|always|again)\b|[再要能会可得应]"
_NUMBER_WORDS = "zero one two three four five six seven eight nine ten eleven twelve"
_DIGITS = {word: str(number) for number, word in enumerate(_NUMBER_WORDS.split())} | {"once": "1", "twice": "2"}
_CHINESE_PARTICLES = frozenset("的了来做作为用是将把于在和与不无禁止")
# These are too common to be terms, yet one in place of the other reverses a point.
_OPPOSITES = (
    ("before", "after"),
    ("all", "some"),
    ("must", "may"),
    ("on", "off"),
    ("yes", "no"),
    ("more", "less"),
    ("more", "fewer"),
    ("most", "least"),
    ("over", "under"),
    ("up", "down"),
)


class _Polarity(NamedTuple):
    """The stems of a text's terms, by whether it denies them."""

    denied: set[str]
    """The first after each negation, unless the text also affirms it."""
    affirmed: set[str]
    """Those of the clauses that have no negation."""


def changes_meaning(old: str, new: str, record: str) -> bool:
    """True if a term was replaced or a negation came or went. Adding, dropping and reordering words change nothing.

    The term that is lost must be one that the `record` holds, and the new one a term that it lacks.
    """
    if normalized(old) == normalized(new):
        return False
    old, new = _comparable(old), _comparable(new)
    return _replaces_term(old, new, record) or _swaps_opposites(old, new) or _flips_negation(old, new)


def may_deny(text: str) -> bool:
    """A quick test for a negation."""
    text = text.casefold()
    if text.isascii() and _WORDS_IN_NEGATIONS.isdisjoint(ascii_words(text)):
        return False  # six times as quick as the pattern
    return re.search(rf"{_NEGATION}|n['’]t\b|\bcannot\b", text) is not None


def contradicts(one: str, other: str) -> bool:
    """True if either text denies what the other affirms."""
    return _flips_negation(_comparable(one), _comparable(other))


@functools.lru_cache(4096)
def _comparable(text: str) -> str:
    """In lower case, with "n't" spelled out, numbers as digits, and the letter of "Plan B" made a term."""
    text = re.sub(r"(?<=[a-z] )[A-Z](?![\w'’])", r"letter\g<0>", text)
    text = re.sub(r"\b(?:can|won)['’]t|\bcannot\b|n['’]t\b", " not", normalized(text))
    return re.sub(r"[a-z]+", lambda word: _DIGITS.get(word[0], word[0]), text)


def _replaces_term(old: str, new: str, record: str) -> bool:
    if not _terms_missing_from(old, new) or not _terms_missing_from(new, old):
        return False  # which most edits show without the stemmer
    lost = set(map(stem, _terms_missing_from(old, new))) - _stems(new)
    gained = set(map(stem, _terms_missing_from(new, old))) - _stems(old)
    in_record, not_denied = _record_stems(record)
    return bool(lost & in_record and gained - not_denied)


@functools.lru_cache(16)
def _record_stems(record: str) -> tuple[set[str], set[str]]:
    """All its stems, and those that it does not deny."""
    text = _comparable(record)
    stems = _stems(text)
    return stems, stems - _polarity(text).denied


def _terms_missing_from(text: str, other: str) -> set[str]:
    """A pair of CJK characters is missing only if a character is, since an inserted word also breaks a pair."""
    terms = _terms(text) - _terms(other)
    return {term for term in terms if not is_cjk(term) or set(term) - set(other) - _CHINESE_PARTICLES}


def _swaps_opposites(old: str, new: str) -> bool:
    old_words, new_words = set(re.findall("[a-z]+", old)), set(re.findall("[a-z]+", new))
    lost, gained = old_words - new_words, new_words - old_words
    return any((one in lost and other in gained) or (other in lost and one in gained) for one, other in _OPPOSITES)


def _flips_negation(old: str, new: str) -> bool:
    if not re.search(_NEGATION, f"{old} {new}"):
        return False
    before, after = _polarity(old), _polarity(new)
    return bool(before.denied & after.affirmed or before.affirmed & after.denied)


@functools.lru_cache(4096)
def _polarity(text: str) -> _Polarity:
    denied: set[str] = set()
    affirmed: set[str] = set()
    before_negation: set[str] = set()
    for clause in re.split(_END_OF_CLAUSE, text):
        first, *negated_parts = re.split(_NEGATION, clause)
        (before_negation if negated_parts else affirmed).update(_stems(first))
        for part in negated_parts:
            denied |= _first_stem(re.sub(_BEFORE_NEGATED_WORD, " ", part))
    return _Polarity(denied - affirmed - before_negation, affirmed)


def _first_stem(text: str) -> set[str]:
    """Empty if the text has no term."""
    return set(map(stem, sorted(_terms(text), key=text.find)[:1]))


def _stems(text: str) -> set[str]:
    return set(map(stem, _terms(text)))


def _terms(text: str) -> frozenset[str]:
    return terms_of(text) - {"never", "without"}
