"""Finds and orders the decisions and the outlines' points that `list` shows."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from discuss_guard.decisions.catalog import Decision, Decisions
from discuss_guard.decisions.ids import DecisionId
from discuss_guard.markdown.document import parse
from discuss_guard.names import DECISION_ID
from discuss_guard.outline.headings import Section
from discuss_guard.outline.points import Point, read_points
from discuss_guard.text.terms import normalized, stem
from discuss_guard.workspace.files import parsable_outline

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

    def is_all_in(self, text: str) -> bool:
        text = normalized(text)
        return all(term.find(text) for term in self.terms)

    def without_id_of(self, decision: Decision) -> "Query":
        """Less the ids that the decision goes by. 0001-a.md in a discussion goes by ADR-1 and by D01."""
        ids = [term for term in self.terms if isinstance(term, DecisionId)]
        own = [id for id in ids if decision.path in decision.catalog.with_id(id, decision.discussion)]
        own += [id for id in ids if id == DecisionId.parse(decision.path.rpartition("/")[2].partition("-")[0])]
        return Query([term for term in self.terms if term not in own])


def parse_query(words: Sequence[str]) -> Query:
    matches = re.finditer(_ID_OR_WORD, normalized(" ".join(words)))
    return Query([DecisionId.parse(match["id"] or "") or Word(match[0]) for match in matches])


class Hit(NamedTuple):
    decision: Decision
    matching_line: tuple[int, str] | None = None
    """The line and the text of the block that has most of the words, unless the title has them all."""


class PointHit(NamedTuple):
    path: str
    """The outline's, relative to the workspace."""
    point: Point


def search_decisions(decisions: Decisions, query: Query) -> list[Hit]:
    """The decisions that hold all the words.

    One that an id names comes first, then those with more of the words in the title, and then the newest.
    """

    def rank(decision: Decision) -> tuple[object, ...]:
        return query.without_id_of(decision) != query, len(query.found_in(decision.title_or_name)), decision.recency

    hits = []
    for decision in sorted(decisions.all, key=rank, reverse=True):
        wanted = query.without_id_of(decision)
        if wanted.is_all_in(decision.title_or_name):
            hits.append(Hit(decision))
            continue
        document = decision.document
        blocks = [block for block in document.all_blocks if not block.is_comment]
        texts = [decision.title_or_name, document.front_matter_text, *(block.text for block in blocks)]
        if blocks and wanted.is_all_in("\n".join(texts)):
            body = [block for block in blocks if block not in document.headings[:1]] or blocks
            best = max(body, key=lambda block: len(wanted.found_in(block.text)))
            hits.append(Hit(decision, (best.line, best.text)))
    return hits


def search_points(decisions: Decisions, query: Query) -> list[PointHit]:
    """The rejected points that hold all the words, and then the open ones. Without words there are none."""
    if not query.terms:
        return []
    hits = []
    for path in _outline_paths(decisions):
        content = decisions.files.content(path)
        document = parse(parsable_outline(content.data if content else None) or b"")
        points = read_points(document, decisions.config.confirmed_headings)
        hits += [PointHit(path, point) for point in points if query.is_all_in(point.text)]
    return sorted(hits, key=lambda hit: hit.point.section is Section.OPEN)


def unsearched_outlines(decisions: Decisions) -> Iterator[str]:
    """The paths of the outlines that are too large to parse."""
    for path in _outline_paths(decisions):
        content = decisions.files.content(path)
        if content and parsable_outline(content.data) is None:
            yield path


def _outline_paths(decisions: Decisions) -> Iterator[str]:
    """One for each discussion. Where the folders have dates, the newest comes first."""
    layout = decisions.layout
    names_by_folder: dict[str, list[str]] = {}
    for path in filter(layout.is_outline_path, decisions.files.paths_under_root):
        folder, _, name = path.rpartition("/")
        names_by_folder.setdefault(folder, []).append(name)
    for key in reversed(layout.discussion_keys(names_by_folder)):
        yield f"{decisions.root}/{key}/{layout.outline_among(names_by_folder[key])}"
