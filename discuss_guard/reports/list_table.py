"""What `list` shows: decisions, and the outlines' points that hold the words that were searched for."""

from collections.abc import Sequence

from rich.cells import cell_len
from rich.text import Text

from discuss_guard.decisions.catalog import Decision
from discuss_guard.decisions.search import Hit, PointHit, Query
from discuss_guard.decisions.status import Status, status_word
from discuss_guard.outline.headings import Section
from discuss_guard.reports.tables import cell, render_table, terminal_width
from discuss_guard.text.wording import shorten

_DECISION_HEADINGS = ("Status", "Date", "Decision")
_STATUS_COLOURS = {
    Status.CONFIRMED: "green",
    Status.PROPOSED: "yellow",
    Status.PARTLY_SUPERSEDED: "yellow",
    Status.SUPERSEDED: "red",
    Status.REJECTED: "red",
    Status.RETIRED: "red",
}
_POINT_HEADINGS = ("Section", "Point in an outline")
_SECTION_COLOURS = {Section.REJECTED: "red", Section.OPEN: "yellow"}
_SECTION_AND_GAP = len("rejected  ")
_DATE_AND_GAPS = len("  2026-01-30  ")
_LINE_EXCERPT = 100
_POINT_EXCERPT = 200


def render_list(hits: Sequence[Hit], point_hits: Sequence[PointHit], query: Query) -> str:
    width = terminal_width()
    parts = [_decision_table(hits, query, width) if hits else "No decision has all of those words."]
    if point_hits:
        rows = [_point_row(hit, query, width - _SECTION_AND_GAP) for hit in point_hits]
        parts.append(render_table(_POINT_HEADINGS, rows, width))
    return "\n\n".join(parts)


def _decision_table(hits: Sequence[Hit], query: Query, width: int) -> str:
    status_width = max(map(cell_len, [_DECISION_HEADINGS[0], *(_status(hit.decision) for hit in hits)]))
    room = width - status_width - _DATE_AND_GAPS
    return render_table(_DECISION_HEADINGS, [_decision_row(hit, query, room) for hit in hits], width)


def _decision_row(hit: Hit, query: Query, room: int) -> list[Text]:
    decision = hit.decision
    lines = [cell(decision.title_or_name, "bold"), *_path_lines("", decision.path, room)]
    folder = decision.path.rpartition("/")[0]
    for successor in decision.all_successors:
        lines += _path_lines("Successor: ", successor.removeprefix(f"{folder}/"), room)
    if decision.status is Status.PARTLY_SUPERSEDED:
        lines += [cell(f"In force: {quote.statement}") for quote in decision.quotes if not quote.is_superseded]
    if hit.matching_line:
        number, text = hit.matching_line
        lines.append(cell(f"Line {number}: {_excerpt(text, query, _LINE_EXCERPT)}"))
    return [
        cell(_status(decision), _STATUS_COLOURS.get(decision.status or Status.OTHER, "")),
        cell(decision.text.date or "-"),
        _highlighted(lines, query),
    ]


def _status(decision: Decision) -> str:
    return status_word(decision.status, decision.text.status_text) or "-"


def _point_row(hit: PointHit, query: Query, room: int) -> list[Text]:
    point = hit.point
    lines = [cell(_excerpt(point.text, query, _POINT_EXCERPT)), *_path_lines("", f"{hit.path}:{point.line}", room)]
    return [cell(point.section, _SECTION_COLOURS[point.section]), _highlighted(lines, query)]


def _highlighted(lines: Sequence[Text], query: Query) -> Text:
    for line in lines:
        if forms := query.found_in(line.plain):
            line.highlight_words(forms, "underline", case_sensitive=False)
    return Text("\n").join(lines)


def _path_lines(label: str, path: str, room: int) -> list[Text]:
    """The path, broken after a slash where it is too long for one line."""
    lines = [label]
    for part in path.replace("/", "/\0").split("\0"):
        if lines[-1] != label and cell_len(lines[-1] + part) > room:
            lines.append("  ")
        lines[-1] += part
    return [cell(line, "dim") for line in lines]


def _excerpt(line: str, query: Query, length: int) -> str:
    """The part of a long line around the first word that it has."""
    positions = [line.lower().find(form) for form in query.found_in(line)]
    start = max(min((position for position in positions if position >= 0), default=0) - length // 3, 0)
    if len(line) <= length:
        return line
    start = line.rfind(" ", max(start - length // 3, 0), start + 1) + 1 or start  # where the word begins
    return ("..." if start else "") + shorten(line[start:], length)
