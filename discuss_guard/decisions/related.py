"""Finds the decisions that a new one may repeat or contradict."""

from discuss_guard.decisions.catalog import Decision, Decisions
from discuss_guard.text.terms import stem, terms_of

_MAX_RELATED = 3


def related_decisions(new: Decision, decisions: Decisions) -> list[Decision]:
    """The closest ones in force, from other discussions and ADRs."""
    statements = _statements(new)
    replaced = decisions.predecessors(new)
    closeness = {}
    for other in decisions.all:
        is_elsewhere = other.discussion is None or other.discussion != new.discussion
        if is_elsewhere and other.is_in_force and other.path != new.path and other not in replaced:
            closeness[other] = max(_closeness(ours, theirs) for ours in statements for theirs in _statements(other))
    close = [other for other in closeness if closeness[other]]
    return sorted(close, key=lambda other: closeness[other], reverse=True)[:_MAX_RELATED]


def _statements(decision: Decision) -> list[set[str]]:
    """The stems of its title, and of each quote. A shared number means little."""
    texts = [decision.title_or_name, *(quote.statement for quote in decision.quotes)]
    return [{stem(term) for term in terms_of(text) if not term[0].isdigit()} for text in texts]


def _closeness(one: set[str], other: set[str]) -> float:
    """The share of the terms that both have. 0 unless that is half of the shorter and a third of the longer."""
    shared = len(one & other)
    shorter, longer = sorted([len(one), len(other)])
    is_close = shared > 0 and 2 * shared >= shorter and 3 * shared >= longer
    return shared / len(one | other) if is_close else 0
