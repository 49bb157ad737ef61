"""What `list` shows: decisions, and the outlines' points that hold the words that were searched for."""

from collections.abc import Sequence

from rich.text import Text

from discuss_guard.decisions.search import Hit, PointHit, Query
from discuss_guard.decisions.status import Status, status_word
from discuss_guard.reports.tables import cell, render_table, terminal_width
from discuss_guard.text.wording import shorten

_DECISION_HEADINGS = ("Status", "Date", "Decision")
_EXCERPT_LENGTH = 160


def render_list(hits: Sequence[Hit], point_hits: Sequence[PointHit], query: Query, if_no_hits: str) -> str:
    width = terminal_width()
    rows = [_decision_row(hit, query) for hit in hits]
    parts = [render_table(_DECISION_HEADINGS, rows, width) if hits else if_no_hits]
    if point_hits:
        rows = [_point_row(hit, query) for hit in point_hits]
        parts.append(render_table(("Section", "Point in an outline"), rows, width))
    return "\n\n".join(parts)


def _decision_row(hit: Hit, query: Query) -> list[Text]:
    decision = hit.decision
    lines = [cell(decision.title_or_name, "bold"), cell(decision.path, "dim")]
    folder = decision.path.rpartition("/")[0]
    lines += [cell(f"Successor: {path.removeprefix(f'{folder}/')}", "dim") for path in decision.all_successors]
    if decision.status is Status.PARTLY_SUPERSEDED:
        lines += [cell(f"In force: {quote.statement}") for quote in decision.quotes if not quote.is_superseded]
    if hit.matching_line:
        number, text = hit.matching_line
        lines.append(cell(f"Line {number}: {_excerpt(text, query)}"))
    status = status_word(decision.status, decision.text.status_text) or "-"
    colour = "green" if decision.is_in_force else "yellow"
    return [cell(status, colour), cell(decision.text.date or "-"), Text("\n").join(lines)]


def _point_row(hit: PointHit, query: Query) -> list[Text]:
    lines = [cell(_excerpt(hit.point.text, query)), cell(f"{hit.path}:{hit.point.line}", "dim")]
    return [cell(hit.point.section), Text("\n").join(lines)]


def _excerpt(line: str, query: Query) -> str:
    """A long line starts at most half an excerpt before the first word that was searched for."""
    first = min((line.lower().find(form) for form in query.found_in(line)), default=0)
    if len(line) > _EXCERPT_LENGTH and first > _EXCERPT_LENGTH // 2:
        start = first - _EXCERPT_LENGTH // 2
        line = "..." + line[max(line.find(" ", start, first) + 1, start) :]
    return shorten(line, _EXCERPT_LENGTH)
