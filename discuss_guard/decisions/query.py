"""The words and ids that `list` searches for, and how a text holds them."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from discuss_guard.decisions.catalog import Decision
from discuss_guard.decisions.ids import parse_name
from discuss_guard.text.terms import normalized, stem

_ID_OR_WORD = r"(?P<prefix>adr[-_ ]?#?|d-?)(?P<number>[0-9]{1,4})(?!\S)|\S+"


class Word(NamedTuple):
    text: str

    def find(self, text: str) -> str | None:
        """The word, also as a part of a longer one, or else another form of it. `text` is normalized."""
        if self.text in text:
            return self.text
        if not re.fullmatch("[a-z]{3,}", self.text):
            return None
        wanted = stem(self.text)
        # Stemming is slow, so only words that start alike are tried. A stem's last letter may differ: "tri" for "try".
        candidates = re.findall(rf"(?<![a-z]){wanted[:-1]}[a-z]+", text) if wanted[:-1] in text else []
        return next((candidate for candidate in candidates if stem(candidate) == wanted), None)


class DecisionId(NamedTuple):
    """Such as ADR-68 or D03."""

    is_adr: bool
    number: int

    def find(self, text: str) -> str | None:
        """The id as the normalized `text` spells it."""
        prefix = "adr[-_ /]?#?" if self.is_adr else "d-?"
        match = re.search(rf"(?<![a-z0-9]){prefix}0*{self.number}(?![0-9])", text)
        return match[0] if match else None

    def names(self, decision: Decision) -> bool:
        """A file name with only a number is that of an ADR, and in a discussion it goes by either id."""
        name = parse_name(decision.path)
        if name is None or self.number not in name.numbers:
            return False
        prefix = name.prefix.lower()
        if prefix.startswith("adr"):
            return self.is_adr
        if self.is_adr:
            return decision.discussion is None or not prefix
        return decision.discussion is not None or name.has_decision_prefix


class Query(NamedTuple):
    terms: list[Word | DecisionId]

    def found_in(self, text: str) -> list[str]:
        """For each term that the text holds, the form that it has there, in lower case."""
        text = normalized(text)
        return [form for term in self.terms if (form := term.find(text))]

    def count_in(self, text: str) -> int:
        return len(self.found_in(text))

    def is_all_in(self, text: str) -> bool:
        text = normalized(text)
        return all(term.find(text) for term in self.terms)

    def without_id_of(self, decision: Decision) -> "Query":
        return Query([term for term in self.terms if not (isinstance(term, DecisionId) and term.names(decision))])


def parse_query(words: Sequence[str]) -> Query:
    matches = re.finditer(_ID_OR_WORD, normalized(" ".join(words)))
    return Query([_term(match) for match in matches])


def _term(match: re.Match[str]) -> Word | DecisionId:
    if match["number"] is None:
        return Word(match[0])
    return DecisionId(match["prefix"].startswith("adr"), int(match["number"]))
