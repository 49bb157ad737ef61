"""Finds the decisions that a new one may repeat or contradict."""

from discuss_guard.decisions.catalog import Decision, Decisions
from discuss_guard.text.terms import stem, terms_of

_MAX_RELATED = 3


def related_decisions(new: Decision, decisions: Decisions) -> list[Decision]:
    """The closest ones in force, from other discussions and ADRs."""
    others = [each for each in decisions.all if each.is_in_force and each.path != new.path]
    statements = _statements(new)
    closeness = {}
    for other in others:
        if other.discussion is None or other.discussion != new.discussion:
            closeness[other.path] = max(
                _closeness(ours, theirs) for ours in statements for theirs in _statements(other)
            )
    for predecessor in decisions.predecessors(new):
        closeness.pop(predecessor.path, None)
    close = [other for other in others if closeness.get(other.path)]
    return sorted(close, key=lambda other: closeness[other.path], reverse=True)[:_MAX_RELATED]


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
