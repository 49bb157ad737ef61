"""Finds and orders the decisions that `list` shows."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from discuss_guard.formats.decision import title_index
from discuss_guard.formats.numbering import parse_name
from discuss_guard.formats.records import record_lines
from discuss_guard.ledger.context import CheckContext
from discuss_guard.ledger.decisions import Decision
from discuss_guard.text.terms import normalized


class Hit(NamedTuple):
    decision: Decision
    successor: str | None
    matching_line: tuple[int, str] | None = None
    """The number and the text of the line that has most of the words, unless the title has them all."""


def search_decisions(context: CheckContext, words: Sequence[str]) -> list[Hit]:
    """The decisions that hold all the words. Those with more of them in the title come first, and then the newest."""
    words = normalized(" ".join(words)).split()
    decisions = sorted(filter(None, map(context.decisions.get, context.decisions.paths)), key=_recency, reverse=True)
    decisions.sort(key=lambda decision: -_count_in(decision.title_or_name, words))
    hits = []
    for decision in decisions:
        hit = Hit(decision, context.decisions.successor(decision))
        if _count_in(decision.title_or_name, words) == len(words):
            hits.append(hit)
            continue
        content = context.files.content(decision.path)
        lines = record_lines(content.data) if content and content.data else []
        if _count_in("\n".join([decision.title_or_name, *lines]), words) == len(words):
            hits.append(hit._replace(matching_line=_best_line(lines, words)))
    return hits


def _recency(decision: Decision) -> tuple[str, int, str]:
    """A key that grows with time. A decision with no date has that of its folder's or its own name."""
    date_in_path = re.search(r"\d{4}-\d\d-\d\d", decision.path)
    name = parse_name(decision.path)
    date = decision.text.date or (date_in_path[0] if date_in_path else "")
    return date, name.numbers.start if name else 0, decision.path


def _count_in(text: str, words: Sequence[str]) -> int:
    text = normalized(text)
    return sum(word in text for word in words)


def _best_line(lines: list[str], words: Sequence[str]) -> tuple[int, str]:
    title = title_index(lines)
    index = max(range(len(lines)), key=lambda index: 0 if index == title else _count_in(lines[index], words))
    return index + 1, lines[index].strip()
