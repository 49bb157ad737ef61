"""Guesses whether an edit changed what an item says, or only how it says it. It is for records in prose."""

import functools
import re
from typing import NamedTuple

from discuss_guard.text.terms import ascii_words, is_cjk, normalized, stem, terms_of

_NEGATION = r"\b(?:not|no|never|without|nor|instead of|rather than)\b|不|无|禁止"
_SHORT_FORM_OF_NOT = r"\b(?:can|won)['’]t|\bcannot\b|n['’]t\b"
_WORDS_IN_NEGATIONS = frozenset(["not", "no", "never", "without", "nor", "instead", "rather", "cannot", "t"])
_END_OF_CLAUSE = r"[,;:.!?()|、。](?!\w)|[,;:、。]|\b(?:and|but)\b|\b(?=(?:without|instead of|rather than)\b)"
_BEFORE_NEGATED_WORD = r"\b(?:\w+ly|longer|ever|always|again)\b|[再要能会可得应]"
_CHINESE_PARTICLES = frozenset("的了来做作为用是将把于在和与不无禁止")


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
    return _replaces_term(old, new, record) or contradicts(old, new)


@functools.lru_cache(4096)
def may_deny(text: str) -> bool:
    """A quick test for a negation."""
    text = text.casefold()
    if text.isascii() and _WORDS_IN_NEGATIONS.isdisjoint(ascii_words(text)):
        return False  # six times as quick as the pattern
    return re.search(rf"{_NEGATION}|{_SHORT_FORM_OF_NOT}", text) is not None


def contradicts(one: str, other: str) -> bool:
    """True if either text denies what the other affirms."""
    if not may_deny(f"{one} {other}"):
        return False
    first, second = _polarity(one), _polarity(other)
    return bool(first.denied & second.affirmed or first.affirmed & second.denied)


def _replaces_term(old: str, new: str, record: str) -> bool:
    lost, gained = _terms_missing_from(old, new), _terms_missing_from(new, old)
    if not lost or not gained:
        return False  # which most edits show without the stemmer
    lost_stems = set(map(stem, lost)) - _stems(new)
    gained_stems = set(map(stem, gained)) - _stems(old)
    return bool(lost_stems & _stems(record) and gained_stems - _stems(record))


def _terms_missing_from(text: str, other: str) -> set[str]:
    """A pair of CJK characters is missing only if a character is, since an inserted word also breaks a pair."""
    terms = _terms(text) - _terms(other)
    return {term for term in terms if not is_cjk(term) or set(term) - set(other) - _CHINESE_PARTICLES}


@functools.lru_cache(4096)
def _polarity(text: str) -> _Polarity:
    denied: set[str] = set()
    affirmed: set[str] = set()
    before_negation: set[str] = set()
    for clause in re.split(_END_OF_CLAUSE, re.sub(_SHORT_FORM_OF_NOT, " not", normalized(text))):
        first, *negated_parts = re.split(_NEGATION, clause)
        (before_negation if negated_parts else affirmed).update(_stems(first))
        for part in negated_parts:
            in_order = sorted(_terms(re.sub(_BEFORE_NEGATED_WORD, " ", part)), key=part.find)
            denied.update(map(stem, in_order[:1]))
    return _Polarity(denied - affirmed - before_negation, affirmed)


@functools.lru_cache(256)
def _stems(text: str) -> set[str]:
    return set(map(stem, _terms(text)))


def _terms(text: str) -> frozenset[str]:
    return terms_of(text) - {"never", "without"}
