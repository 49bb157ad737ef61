"""Finds and orders the decisions that `list` shows."""

from collections.abc import Sequence
from typing import NamedTuple

from discuss_guard.ledger.context import CheckContext
from discuss_guard.ledger.decisions import Decision
from discuss_guard.markdown.document import parse
from discuss_guard.text.terms import normalized


class Hit(NamedTuple):
    decision: Decision
    successor: str | None
    matching_line: tuple[int, str] | None = None
    """The line and the text of the block that has most of the words, unless the title has them all."""


def search_decisions(context: CheckContext, words: Sequence[str]) -> list[Hit]:
    """The decisions that hold all the words. Those with more of them in the title come first, and then the newest."""
    words = normalized(" ".join(words)).split()
    decisions = sorted(context.decisions.all, key=lambda each: each.recency, reverse=True)
    decisions.sort(key=lambda decision: -_count_in(decision.title_or_name, words))
    hits = []
    for decision in decisions:
        hit = Hit(decision, context.decisions.successor(decision))
        if _count_in(decision.title_or_name, words) == len(words):
            hits.append(hit)
            continue
        content = context.files.content(decision.path)
        document = parse((content and content.data) or b"")
        blocks = [block for block in document.all_blocks if not block.is_comment]
        texts = [decision.title_or_name, document.front_matter_text, *(block.text for block in blocks)]
        if blocks and _count_in("\n".join(texts), words) == len(words):
            body = [block for block in blocks if block not in document.headings[:1]] or blocks
            best = max(body, key=lambda block: _count_in(block.text, words))
            hits.append(hit._replace(matching_line=(best.line, best.text)))
    return hits


def _count_in(text: str, words: Sequence[str]) -> int:
    text = normalized(text)
    return sum(word in text for word in words)
