"""The decisions that are marked as superseded by one that does not exist, or is rejected."""

import re
from collections.abc import Iterable
from typing import TYPE_CHECKING

from discuss_guard.decisions.status import Reference, Status
from discuss_guard.ledger.context import CheckContext
from discuss_guard.markdown.links import possible_paths
from discuss_guard.text.encoding import decode

if TYPE_CHECKING:
    from discuss_guard.decisions.catalog import Decision

_MAY_BE_SUPERSEDED = r"super[sc]eded|replaced|取代|替代"


def with_lost_successor(context: CheckContext, paths: Iterable[str]) -> list["Decision"]:
    marked = [path for path in paths if re.search(_MAY_BE_SUPERSEDED, decode(context.data(path)).lower())]
    decisions = [decision for path in marked if (decision := context.decisions.get(path))]
    return [decision for decision in decisions if _has_lost_successor(decision, context)]


def _has_lost_successor(decision: "Decision", context: CheckContext) -> bool:
    references = decision.text.superseded_by
    if decision.text.status is not Status.SUPERSEDED or not references:
        return False
    successors = list(filter(None, map(context.decisions.get, decision.all_successors)))
    if successors:
        return all(successor.status is Status.REJECTED for successor in successors)
    return not any(_may_exist(reference, decision, context) for reference in references)


def _may_exist(reference: Reference, source: "Decision", context: CheckContext) -> bool:
    """A successor need not be a decision of ours. It can be a web page, another document, or an item."""
    if reference.link is not None:
        paths = possible_paths(source.path, reference.link)
        return not paths or any(map(context.files.exists, paths))
    if reference.id is None:
        return bool(context.wiki_pages.named(reference.wiki_page or ""))
    if context.decisions.with_id(reference.id, source.discussion):
        return True
    if source.discussion is None:
        return False
    names = [name for name in context.files.paths_under_root if name.rpartition("/")[0] == source.discussion]
    outlines = [context.data(f"{context.root}/{name}") for name in names if context.layout.is_outline_path(name)]
    return any(re.search(rf"\bD-?0*{reference.id.number}\b", decode(outline)) for outline in outlines)
