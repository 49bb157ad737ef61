"""Compares two versions of an item word by word, with no guess at what they mean."""

import re
from collections.abc import Sequence

from discuss_guard.outline.items import Item
from discuss_guard.text.terms import normalized

_LINK_TO_RECORD = r"""(?x)
    (?: \b(?:see|details?|decision|record):?\ \(? | 详?见\ ?\(? )?
    (?: \[\[[^\[\]]*\]\] | \b(?:decisions|notes)/\S+\.md | (?<![a-z0-9])(?:d\d\d|adr[-\ ]?\d)[a-z0-9-]*(?:\.md)? )
"""
_WORD = r"""(?x)
      (?:(?<![^\ (])[-.!])? [a-z0-9]+                           # also "-5" and ".net"
      (?:['.][a-z0-9]+ | (?<=\d)(?:[-~:/]\d+|,\d{3}\b))* [+\#%]*  # also "can't", "3.12", "3-5", "1,000", "c++"
    | !=
    | [^\s.,;:!?'"`()\[\]|_\-–—“”‘。、「」【】✅✔☑\ufe0f]          # a symbol, or a letter of another script
"""
_IN_BRACKETS = r"(?<![a-z0-9])\([^()]*\)"
_CUT_OFF_END = r"[A-Za-z0-9]*\.\.\.$"
_ONLY_A_NEGATION = r"(?:(?:do|does|is|are|must|will|but) )?(?:not|never|no|don't)(?: longer| anymore)?|不|不 再|禁 止"
_START_OF_A_LIMIT = r"(?:or|only|unless|except)\b|或|除 非"
_PLAIN_PUNCTUATION = str.maketrans("’–", "'-")
_REVERSAL_OR_EXCEPTION = r"""(?x)
      \b (?: reversed | reverted | superseded | withdrawn | obsolete(?!\ \w) | (?:changed|switched)\ to
           | no\ longer\ (?:applies|holds|true|valid) | except | unless ) \b
    | 改[为成用] | 废弃 | 作废 | 除[了非]"""


def differs_only_in_detail(old: Item, new: Item) -> bool:
    """True if the two have the same words, but for detail that is only added or only trimmed.

    Detail is what stands below the item, in brackets, or after the words that both versions have. Added words that
    reverse the item or make an exception to it are no detail.
    """
    if old.wording == new.wording:
        return True
    if not _is_same_statement(old.words, new.words) or _reversals(new) - _reversals(old):
        return False
    statements = words_of(old.words), words_of(new.words)
    details = _detail_words(old), _detail_words(new)
    if _only_adds_or_trims(*statements) and _only_adds_or_trims(*details):
        return True
    return _only_adds_or_trims(statements[0] + details[0], statements[1] + details[1])  # words moved to the detail


def words_of(text: str) -> list[str]:
    """Its words and symbols in lower case, less punctuation and the links to records."""
    return re.findall(_WORD, re.sub(_LINK_TO_RECORD, " ", normalized(text).translate(_PLAIN_PUNCTUATION)))


def _is_same_statement(one: str, other: str) -> bool:
    """True if one starts with all of the other, and does not go on to limit it."""
    outside_brackets = [words_of(re.sub(_IN_BRACKETS, " ", normalized(text))) for text in (one, other)]
    shorter, longer = sorted(outside_brackets, key=len)
    rest = " ".join(longer[len(shorter) :])
    has_same_start = longer[: len(shorter)] == shorter and bool(shorter or not longer)
    return has_same_start and not re.match(_START_OF_A_LIMIT, rest)


def _reversals(item: Item) -> set[str]:
    return set(re.findall(_REVERSAL_OR_EXCEPTION, normalized(item.wording)))


def _detail_words(item: Item) -> list[str]:
    """A quote may hold only the start of a long detail."""
    return words_of(re.sub(_CUT_OFF_END, "", item.detail) if item.detail.endswith("...") else item.detail)


def _only_adds_or_trims(one: Sequence[str], other: Sequence[str]) -> bool:
    """True if the longer has the shorter's words in their order, and nothing that it adds is just a negation."""
    shorter, longer = sorted((one, other), key=len)
    additions: list[list[str]] = [[]]
    for word in longer:
        found = len(additions) - 1
        if found < len(shorter) and word == shorter[found]:
            additions.append([])
        else:
            additions[-1].append(word)
    has_all = len(additions) > len(shorter)
    return has_all and not any(re.fullmatch(_ONLY_A_NEGATION, " ".join(words)) for words in additions if words)
