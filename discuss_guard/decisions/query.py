"""The words and ids that `list` searches for, and how a text holds them."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from discuss_guard.decisions.catalog import Decision
from discuss_guard.decisions.ids import DecisionId
from discuss_guard.names import DECISION_ID
from discuss_guard.text.terms import normalized, stem

_ID_OR_WORD = rf"(?P<id>{DECISION_ID})(?!\S)|\S+"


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
        ids = [term for term in self.terms if isinstance(term, DecisionId)]
        own = [id for id in ids if id.names(decision.path, in_discussion=decision.discussion is not None)]
        return Query([term for term in self.terms if term not in own])


def parse_query(words: Sequence[str]) -> Query:
    matches = re.finditer(_ID_OR_WORD, normalized(" ".join(words)))
    return Query([DecisionId.parse(match["id"] or "") or Word(match[0]) for match in matches])
